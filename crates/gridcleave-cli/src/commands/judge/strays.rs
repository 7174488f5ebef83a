//! Ends the processes that leave a tested program's process group, as daemons do. Only Linux lets us find them. On
//! Windows none can leave.

#[cfg(not(target_os = "linux"))]
pub(super) use elsewhere::Strays;
#[cfg(target_os = "linux")]
pub(super) use linux::Strays;

#[cfg(target_os = "linux")]
mod linux {
    use rustix::process::{
        Pid, Signal, WaitOptions, getpgid, getpid, kill_process, set_child_subreaper, test_kill_process, waitpid,
    };

    /// Orphans become children of our main thread. The programs themselves are children of other threads.
    #[derive(Clone)]
    pub(crate) struct Strays {
        /// The children that this process had before it became the command.
        inherited: Vec<Pid>,
    }

    impl Strays {
        pub(crate) fn adopt() -> Self {
            // Where this is refused, the process groups are still ended.
            _ = set_child_subreaper(Some(getpid()));
            Self { inherited: children() }
        }

        /// Ends those whose program is over.
        pub(crate) fn sweep(&self) {
            let is_led =
                |child| getpgid(Some(child)).is_ok_and(|group| group != child && test_kill_process(group).is_ok());
            self.end(|child| !is_led(child));
        }

        pub(crate) fn end_all(&self) {
            // The end of each may orphan more.
            while self.end(|_| true) > 0 {}
        }

        /// Returns how many it ended.
        fn end(&self, is_due: impl Fn(Pid) -> bool) -> usize {
            let is_stray = |&child: &Pid| !self.inherited.contains(&child) && getpgid(Some(child)) != getpgid(None);
            let due = children().into_iter().filter(is_stray).filter(|&child| is_due(child));
            let killed = Vec::from_iter(due.filter(|&child| kill_process(child, Signal::KILL).is_ok()));
            killed.iter().for_each(|&child| _ = waitpid(Some(child), WaitOptions::empty()));
            killed.len()
        }
    }

    fn children() -> Vec<Pid> {
        let list = std::fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
        list.unwrap_or_default().split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    #[derive(Clone)]
    pub(crate) struct Strays;

    impl Strays {
        pub(crate) fn adopt() -> Self {
            Self
        }

        pub(crate) fn sweep(&self) {}

        pub(crate) fn end_all(&self) {}
    }
}
