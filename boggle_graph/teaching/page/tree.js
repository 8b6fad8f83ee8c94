// The search tree: a node for each path that the search has tried, under the path that it extends.

const DEAD_ENDS = new Set(["prune", "refuse"]);

/**
 * The tree of a whole trace. A node's `born`, `entered` and `matched` are times, so the tree at any
 * earlier time can be read from it. For "all-pairs", each pair is a node, and its paths are its
 * children.
 */
class SearchTree {
  constructor(replay) {
    this.replay = replay;
    this.root = { kind: "enter", born: 0, entered: 0, depth: 0, children: [] };
    this.nodeAt = [this.root];
    this.sizeAt = [0];
    this.depth = 0;
    this.grow();

    this.preorder = [];
    for (const stack = [this.root]; stack.length; ) {
      const node = stack.pop();
      node.order = this.preorder.push(node);
      for (const child of reversed(node.children)) stack.push(child);
    }
  }

  grow() {
    const { kinds, steps, paths, length } = this.replay;
    // A wildcard gives one path several nodes. A step belongs to the one entered last.
    const entered = new Map([[0, this.root]]);
    const queue = [];
    let [front, size, pair] = [0, 0, null];
    for (let time = 1; time <= length; time++) {
      const [kind, path] = [kinds[time], steps.path[time - 1]];
      let node = this.nodeAt[time - 1];
      if (kind === "backtrack") node = entered.get(path);
      else if (kind === "match") node.matched ??= time;
      else if (kind === "lose") node.lost ??= time;
      else if (kind === "enter" && front < queue.length) node = queue[front++];
      else if (kind !== "remove" && kind !== "stop") {
        const parent = kind === "pair" ? this.root : (pair ?? entered.get(paths.parent[path]));
        const cell = paths.cell[path];
        node = { kind, parent, cell, born: time, depth: parent.depth + 1, children: [] };
        if (parent.children.at(-1)?.cell === cell) parent.children.at(-1).comesAgain = true;
        parent.children.push(node);
        this.depth = Math.max(this.depth, node.depth);
        size++;
      }
      if (kind === "pair") pair = node;
      if (kind === "enqueue") queue.push(node);
      if (kind === "enter") entered.set(path, Object.assign(node, { entered: time }));
      this.nodeAt.push(node);
      this.sizeAt.push(size);
    }
  }

  /** The node that the search is trying to extend, just after this time. */
  head(time) {
    const [kind, node] = [this.replay.kinds[time], this.nodeAt[time]];
    return TENTATIVE.has(kind) || kind === "lose" ? node.parent : node;
  }

  /** The nodes on the way from the root to the node of the step at this time, without the root. */
  branch(time) {
    const nodes = [];
    for (let node = this.nodeAt[time]; node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }
}
