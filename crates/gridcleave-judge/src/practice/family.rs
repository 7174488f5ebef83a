//! A process and all that it starts: a process group on Unix, and a job object on Windows.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

#[cfg(unix)]
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use wait4::Wait4;

/// Dropping it ends every member.
pub(super) struct Family {
    pub(super) leader: Child,
    is_ended: bool,
    #[cfg(windows)]
    job: win32job::Job,
}

impl Family {
    #[cfg(unix)]
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        Ok(Self { leader: command.process_group(0).spawn()?, is_ended: false })
    }

    #[cfg(windows)]
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let family = Self { leader: command.spawn()?, is_ended: false, job };
        // This is refused for a process that has already ended.
        _ = family.job.assign_process(family.leader.as_raw_handle() as isize);
        Ok(family)
    }

    /// Whether the leader has exited. It is not reaped, so the group keeps its id.
    #[cfg(unix)]
    pub(super) fn has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.leader)), options)?.is_some())
    }

    #[cfg(windows)]
    pub(super) fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.leader.try_wait()?.is_some())
    }

    /// Ends every member. Gives the leader's status, and its processor time with that of the children it waited for.
    pub(super) fn end(mut self) -> io::Result<(ExitStatus, Duration)> {
        self.kill();
        let ended = self.leader.wait4()?;
        self.is_ended = true;
        Ok((ended.status, ended.rusage.utime + ended.rusage.stime))
    }

    /// These fail only where nothing is left to end.
    fn kill(&mut self) {
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        _ = self.leader.kill();
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.is_ended {
            self.kill();
            _ = self.leader.wait();
        }
    }
}

/// How a process failed, to follow the word "it".
pub(super) fn describe(status: ExitStatus) -> String {
    match status.code() {
        Some(code @ 0..) => format!("exited with status {code}"),
        _ => format!("was ended by {status}").replace("signal: ", "signal ").replace(" (core dumped)", ""),
    }
}
