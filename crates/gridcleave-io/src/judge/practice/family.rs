//! A process and all that it starts: a process group on Unix, and a job object on Windows.

use std::io;
use std::process::{Child, Command, ExitStatus};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

/// Dropping it ends every member.
pub(super) struct Family {
    pub(super) leader: Child,
    #[cfg(windows)]
    job: win32job::Job,
}

impl Family {
    #[cfg(unix)]
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        Ok(Self { leader: command.process_group(0).spawn()? })
    }

    #[cfg(windows)]
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let family = Self { leader: command.spawn()?, job };
        // This is refused for a process that has already ended.
        _ = family.job.assign_process(family.leader.as_raw_handle() as isize);
        Ok(family)
    }

    #[cfg(not(any(unix, windows)))]
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { leader: command.spawn()? })
    }

    /// The bytes that the leader and its descendants hold. Only Linux tells; elsewhere it is 0.
    pub(super) fn memory(&self) -> u64 {
        let (mut unseen, mut bytes) =
            (Vec::from_iter(cfg!(target_os = "linux").then(|| self.leader.id().to_string())), 0);
        while let Some(id) = unseen.pop() {
            let read = |name: &str| std::fs::read_to_string(format!("/proc/{id}/{name}")).unwrap_or_default();
            let kibibytes = |line: &str| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok();
            bytes += 1024 * read("status").lines().find_map(kibibytes).unwrap_or(0);
            unseen.extend(read(&format!("task/{id}/children")).split_whitespace().map(str::to_owned));
        }
        bytes
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only where nothing is left to end.
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        _ = self.leader.kill();
        _ = self.leader.wait();
    }
}

/// How a process failed, to follow the word "it".
pub(super) fn describe(status: ExitStatus) -> String {
    match status.code() {
        Some(code @ 0..) => format!("exited with status {code}"),
        _ => format!("was ended by {status}").replace("signal: ", "signal ").replace(" (core dumped)", ""),
    }
}
