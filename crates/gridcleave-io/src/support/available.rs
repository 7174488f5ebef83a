//! How much memory the machine leaves to a job.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// A job may exceed its limit by a quarter of it, plus this many bytes.
const SLACK: u64 = 8 << 20;

/// The limit on memory that suits a job now: what is available, or less where a container or `ulimit -v` would end
/// the process sooner. `None` where the system does not tell. It reads a few small files, so ask once for many small jobs.
pub fn available_memory() -> Option<u64> {
    let memory = MemoryRefreshKind::nothing().with_ram();
    let free = System::new_with_specifics(RefreshKind::nothing().with_memory(memory)).available_memory();
    let caps = [cgroup_room(), address_room()].into_iter().flatten().map(|room| room.saturating_sub(SLACK) / 5 * 4);
    caps.chain((free > 0).then_some(free)).min()
}

/// What is left of the address space under `ulimit -v`, where Linux has such a cap. With none, it takes one system call.
pub fn address_room() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
        let pages: u64 = std::fs::read_to_string("/proc/self/statm").ok()?.split(' ').next()?.parse().ok()?;
        Some(limit.saturating_sub(pages * rustix::param::page_size() as u64))
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// `sysinfo` reads only the root control group, and a process's own may be far tighter.
fn cgroup_room() -> Option<u64> {
    room_in_groups(&std::fs::read_to_string("/proc/self/cgroup").ok()?, std::path::Path::new("/sys/fs/cgroup"))
}

/// The least room in the process's control groups and those above them. The page cache is not counted as in use,
/// since it yields.
fn room_in_groups(groups: &str, root: &std::path::Path) -> Option<u64> {
    let room_along = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limit, in_use) = match controllers {
            "" => (root.to_owned(), "memory.max", "anon "),
            "memory" => (root.join("memory"), "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let room = |group: &std::path::Path| {
            let figure = |file: &str, key: &str| -> Option<u64> {
                let text = std::fs::read_to_string(root.join(group).join(file)).ok()?;
                text.lines().find_map(|line| line.strip_prefix(key))?.parse().ok()
            };
            // Version 1 writes "no limit" as a number near 2⁶³.
            let limit = figure(limit, "").filter(|&limit| limit < 1 << 62)?;
            Some(limit.saturating_sub(figure("memory.stat", in_use).unwrap_or(0)))
        };
        std::path::Path::new(group.trim_start_matches('/')).ancestors().filter_map(room).min()
    };
    groups.lines().filter_map(room_along).min()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tightest_group_counts_less_what_it_holds() {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("a/b/memory.max", "max\n"),
            ("a/memory.max", "1000\n"),
            ("a/memory.stat", "anon 300\nfile 600\nanon_thp 0\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/job/memory.limit_in_bytes", "500\n"),
            ("memory/job/memory.stat", "rss 1\ntotal_rss 100\n"),
        ] {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
        }
        assert_eq!(super::room_in_groups("0::/a/b\n", root.path()), Some(700));
        assert_eq!(super::room_in_groups("5:cpu:/a\n4:memory:/job\n", root.path()), Some(400));
        assert_eq!(super::room_in_groups("4:memory:/\n0::/\n", root.path()), None);
    }
}
