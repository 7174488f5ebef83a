//! What a running process and its descendants use. Only Linux tells; elsewhere a program's time is known once it ends.

use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// Resident bytes.
    pub(super) memory: u64,
    /// Processor time, with that of the children that have ended.
    pub(super) time: Duration,
    /// Whether a thread is running or ready to run. On a busy machine, the wait for a core is not the program's fault.
    pub(super) is_ready: bool,
}

impl Usage {
    #[cfg(not(target_os = "linux"))]
    pub(super) fn of(_leader: u32) -> Self {
        Self::default()
    }

    #[cfg(target_os = "linux")]
    pub(super) fn of(leader: u32) -> Self {
        use std::path::{Path, PathBuf};

        use rustix::param::{clock_ticks_per_second, page_size};

        let read = |folder: &Path, name: &str| std::fs::read_to_string(folder.join(name)).unwrap_or_default();
        // The fields from the third on, as proc_pid_stat(5) counts them. The second is a name, which may hold anything.
        let fields = |folder: &Path| read(folder, "stat").rsplit(") ").next().unwrap_or_default().to_owned();
        let (mut unseen, mut usage) = (vec![leader.to_string()], Self::default());
        while let Some(id) = unseen.pop() {
            let process = PathBuf::from(format!("/proc/{id}"));
            let stat = fields(&process);
            let field = |number: usize| stat.split(' ').nth(number - 3).and_then(|text| text.parse().ok()).unwrap_or(0);
            let ticks: u64 = (14..=17).map(field).sum();
            usage.time += Duration::from_millis(1000 * ticks / clock_ticks_per_second());
            usage.memory += field(24) * page_size() as u64;
            for thread in process.join("task").read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
                usage.is_ready |= fields(&thread).starts_with('R');
                unseen.extend(read(&thread, "children").split_whitespace().map(str::to_owned));
            }
        }
        usage
    }
}
