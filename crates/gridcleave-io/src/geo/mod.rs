//! Where a map lies: its transform and its coordinate reference system.
