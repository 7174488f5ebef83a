// The rival: a room's rampart cut as a bot would write it, by Dinic's algorithm on split cells.

const SIDE = 50;
const UNCUTTABLE = 1 << 20;

class Network {
  constructor(nodes) {
    this.edges = Array.from({ length: nodes }, () => []);
    this.heads = [];
    this.room = [];
    this.level = new Int32Array(nodes);
    this.tried = new Int32Array(nodes);
  }

  /** An edge's reverse is the one whose number differs in the last bit. */
  link(from, to, capacity) {
    this.edges[from].push(this.heads.length);
    this.edges[to].push(this.heads.length + 1);
    this.heads.push(to, from);
    this.room.push(capacity, 0);
  }

  layer(source, sink) {
    const { edges, heads, room, level } = this;
    level.fill(-1);
    level[source] = 0;
    const queue = [source];
    for (let next = 0; next < queue.length && level[sink] < 0; next++) {
      const node = queue[next];
      for (const edge of edges[node]) {
        if (room[edge] > 0 && level[heads[edge]] < 0) {
          level[heads[edge]] = level[node] + 1;
          queue.push(heads[edge]);
        }
      }
    }
    return level[sink] >= 0;
  }

  push(node, sink, limit) {
    if (node === sink) return limit;
    const { edges, heads, room, level, tried } = this;
    for (; tried[node] < edges[node].length; tried[node]++) {
      const edge = edges[node][tried[node]];
      if (room[edge] === 0 || level[heads[edge]] !== level[node] + 1) continue;
      const pushed = this.push(heads[edge], sink, Math.min(limit, room[edge]));
      if (pushed > 0) {
        room[edge] -= pushed;
        room[edge ^ 1] += pushed;
        return pushed;
      }
    }
    return 0;
  }

  saturate(source, sink) {
    while (this.layer(source, sink)) {
      this.tried.fill(0);
      while (this.push(source, sink, UNCUTTABLE) > 0);
    }
  }
}

function neighbours(row, col, visit) {
  for (let down = Math.max(0, row - 1); down <= Math.min(SIDE - 1, row + 1); down++) {
    for (let across = Math.max(0, col - 1); across <= Math.min(SIDE - 1, col + 1); across++) {
      if (down !== row || across !== col) visit(down, across);
    }
  }
}

/** The fewest cells that part the square from `first` to `last` from the exits, with none beside an exit. */
export function dinicCut(walls, first, last) {
  const cells = SIDE * SIDE;
  const [source, sink] = [2 * cells, 2 * cells + 1];
  const network = new Network(2 * cells + 2);
  const onBorder = (row, col) => row === 0 || col === 0 || row === SIDE - 1 || col === SIDE - 1;
  for (let row = 0; row < SIDE; row++) {
    for (let col = 0; col < SIDE; col++) {
      const cell = row * SIDE + col;
      if (walls[cell]) continue;
      const inBase = row >= first && row <= last && col >= first && col <= last;
      let buildable = !inBase && !onBorder(row, col);
      neighbours(row, col, (down, across) => {
        if (walls[down * SIDE + across]) return;
        if (onBorder(down, across)) buildable = false;
        network.link(2 * cell + 1, 2 * (down * SIDE + across), UNCUTTABLE);
      });
      network.link(2 * cell, 2 * cell + 1, buildable ? 1 : UNCUTTABLE);
      if (inBase) network.link(source, 2 * cell, UNCUTTABLE);
      if (onBorder(row, col)) network.link(2 * cell + 1, sink, UNCUTTABLE);
    }
  }
  network.saturate(source, sink);
  const cut = [];
  for (let cell = 0; cell < cells; cell++) {
    if (network.level[2 * cell] >= 0 && network.level[2 * cell + 1] < 0)
      cut.push([Math.floor(cell / SIDE), cell % SIDE]);
  }
  return cut;
}
