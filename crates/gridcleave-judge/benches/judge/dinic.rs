//! Dinic's maximum flow on a general graph, as textbooks give it.

use std::collections::VecDeque;

const NONE: u32 = u32::MAX;

/// Arc `n ^ 1` is the reverse of arc `n`.
struct Arc {
    head: u32,
    next: u32,
    room: i32,
}

pub(crate) struct Network {
    arcs: Vec<Arc>,
    first: Vec<u32>,
    current: Vec<u32>,
    level: Vec<u32>,
}

impl Network {
    pub(crate) fn new(nodes: usize) -> Self {
        Self { arcs: Vec::new(), first: vec![NONE; nodes], current: Vec::new(), level: vec![NONE; nodes] }
    }

    pub(crate) fn add(&mut self, tail: usize, head: usize, room: i32) {
        for (tail, head, room) in [(tail, head, room), (head, tail, 0)] {
            self.arcs.push(Arc { head: head as u32, next: self.first[tail], room });
            self.first[tail] = self.arcs.len() as u32 - 1;
        }
    }

    pub(crate) fn max_flow(&mut self, source: usize, sink: usize) -> i32 {
        let mut flow = 0;
        while self.find_levels(source, sink) {
            self.current.clone_from(&self.first);
            while let pushed @ 1.. = self.push(source, sink, i32::MAX) {
                flow += pushed;
            }
        }
        flow
    }

    fn find_levels(&mut self, source: usize, sink: usize) -> bool {
        self.level.fill(NONE);
        self.level[source] = 0;
        let mut queue = VecDeque::from([source]);
        while let Some(node) = queue.pop_front() {
            let mut index = self.first[node];
            while let Some(arc) = self.arcs.get(index as usize) {
                if arc.room > 0 && self.level[arc.head as usize] == NONE {
                    self.level[arc.head as usize] = self.level[node] + 1;
                    queue.push_back(arc.head as usize);
                }
                index = arc.next;
            }
        }
        self.level[sink] != NONE
    }

    fn push(&mut self, node: usize, sink: usize, limit: i32) -> i32 {
        if node == sink {
            return limit;
        }
        while let Some(&Arc { head, next, room }) = self.arcs.get(self.current[node] as usize) {
            if room > 0 && self.level[head as usize] == self.level[node] + 1 {
                let pushed = self.push(head as usize, sink, limit.min(room));
                if pushed > 0 {
                    let index = self.current[node] as usize;
                    self.arcs[index].room -= pushed;
                    self.arcs[index ^ 1].room += pushed;
                    return pushed;
                }
            }
            self.current[node] = next;
        }
        0
    }
}
