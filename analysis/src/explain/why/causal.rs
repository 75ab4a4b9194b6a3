//! The causal graph: who scheduled, resolved or held up what, across threads.

use std::collections::BTreeMap;
use std::fmt;

use loopsim_core::{TaskId, Time};
use petgraph::Direction::Incoming;
use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::explain::entry::{Names, Piece, PieceKind};
use crate::explain::wait::{Explained, Part, Reason, Share};
use crate::text::{counted, one_line};

/// How many of the parts of each wait become edges.
const HOLDERS: usize = 5;

#[derive(Clone, Copy, Debug)]
enum Role {
    Task(TaskId),
    Microtasks,
    /// Work on a pool thread or a connection.
    Job,
    /// A rule of the host, or a group of tasks, that held a task up.
    Holder,
}

#[derive(Clone, Debug)]
struct Node {
    role: Role,
    lines: [String; 2],
}

#[derive(Clone, Copy, Debug)]
enum Edge {
    Scheduled,
    /// A task settled the promises of a chain of microtasks, or queued them.
    Resolved,
    Completed,
    /// Stands for this many tasks of a long path.
    Through(usize),
    HeldUp(Time),
}

/// Some tasks of a run, with what led to them and what they waited behind.
#[derive(Clone, Debug, Default)]
pub(crate) struct CausalGraph {
    graph: DiGraph<Node, Edge>,
    tasks: BTreeMap<TaskId, NodeIndex>,
    drains: Vec<(Piece, NodeIndex)>,
}

impl CausalGraph {
    /// Links `tasks` to each other; the waits of those on `path` are drawn too.
    pub(crate) fn new(tasks: &BTreeMap<TaskId, Explained>, path: &[TaskId], names: &Names) -> CausalGraph {
        let mut causal = CausalGraph::default();
        for explained in tasks.values() {
            causal.add_task(explained, names);
        }
        for explained in path.iter().filter_map(|id| tasks.get(id)) {
            causal.add_holders(explained, names);
        }
        causal
    }

    /// Says that `earlier` led to `later` through `count` tasks that are not in the graph.
    pub(crate) fn bridge(&mut self, earlier: TaskId, later: TaskId, count: usize) {
        if let (Some(&from), Some(&to)) = (self.tasks.get(&earlier), self.tasks.get(&later)) {
            self.graph.add_edge(from, to, Edge::Through(count));
        }
    }

    /// A task's cause has a lower id, so it is there already.
    fn add_task(&mut self, Explained { task, pieces, .. }: &Explained, names: &Names) {
        let info = task.info;
        let when =
            if task.ran { format!("at {} for {}", task.start, task.duration()) } else { "never ran".into() };
        let facts =
            format!("task {}, {}, on {}, {when}", info.id, info.source.name(), names.thread(info.thread));
        let node = self.add_node(Role::Task(info.id), names.mention(names.site(info.site)), facts);
        self.tasks.insert(info.id, node);

        let mut origin = info
            .cause
            .and_then(|cause| self.active_in(cause, info.scheduled))
            .map(|at| (at, Edge::Scheduled));
        for piece in pieces {
            let (who, span) = (
                names.mention(names.site(piece.site)),
                format!("at {} for {}", piece.start, piece.end - piece.start),
            );
            let place = match piece.kind {
                PieceKind::Microtasks { count, .. } => {
                    let drain = self.add_node(
                        Role::Microtasks,
                        format!("{} of {who}", counted(count, "microtask")),
                        span,
                    );
                    self.graph.add_edge(node, drain, Edge::Resolved);
                    self.drains.push((*piece, drain));
                    continue;
                }
                PieceKind::Stage(_) => continue,
                PieceKind::Pool(index) => format!("pool thread {}", index + 1),
                PieceKind::Connection(index) => format!("connection {}", index + 1),
            };
            let job = self.add_node(Role::Job, place, span);
            self.link(origin.replace((job, Edge::Completed)), job);
        }
        self.link(origin, node);
    }

    fn link(&mut self, origin: Option<(NodeIndex, Edge)>, to: NodeIndex) {
        if let Some((from, edge)) = origin {
            self.graph.add_edge(from, to, edge);
        }
    }

    /// The task, or the drain within it, that was running at `time`.
    fn active_in(&self, task: TaskId, time: Time) -> Option<NodeIndex> {
        let drain = self
            .drains
            .iter()
            .find(|(piece, _)| piece.task == task && piece.start < time && time <= piece.end);
        drain.map(|&(_, node)| node).or(self.tasks.get(&task).copied())
    }

    fn add_holders(&mut self, Explained { task, wait, .. }: &Explained, names: &Names) {
        let matters = |share: &&Share| share.reason != Reason::Host && share.time > Time::ZERO;
        for share in wait.shares.iter().filter(matters).take(HOLDERS) {
            let part = Part::new(share, task.info.site, names);
            let known = share.task.and_then(|id| match share.reason {
                Reason::Microtasks => {
                    let drain =
                        self.drains.iter().find(|(piece, _)| piece.task == id && piece.site == share.site);
                    drain.map(|&(_, node)| node)
                }
                Reason::Stage(_) => None,
                _ => self.tasks.get(&id).copied(),
            });
            let holder =
                known.unwrap_or_else(|| self.add_node(Role::Holder, part.to_string(), part.kind.into()));
            self.graph.add_edge(holder, self.tasks[&task.info.id], Edge::HeldUp(share.time));
        }
    }

    fn add_node(&mut self, role: Role, title: String, facts: String) -> NodeIndex {
        self.graph.add_node(Node { role, lines: [title, facts] })
    }

    /// The nodes from `task` back to its first cause.
    fn ancestry(&self, task: TaskId) -> Vec<NodeIndex> {
        let parent = |&node: &NodeIndex| {
            let mut edges = self.graph.edges_directed(node, Incoming);
            edges.find(|edge| !matches!(edge.weight(), Edge::HeldUp(_))).map(|edge| edge.source())
        };
        std::iter::successors(self.tasks.get(&task).copied(), parent).collect()
    }

    /// The tasks that lead to `task`, from its first cause on.
    pub(crate) fn critical_path(&self, task: TaskId) -> Vec<TaskId> {
        let id = |node: NodeIndex| if let Role::Task(id) = self.graph[node].role { Some(id) } else { None };
        self.ancestry(task).into_iter().rev().filter_map(id).collect()
    }

    /// The graph in Graphviz's language, with the critical path of `task` in bold.
    pub(crate) fn dot(&self, task: TaskId) -> String {
        const BOLD: &str = r##"color="#0072B2" penwidth=2.5 "##;
        let path = self.ancestry(task);
        let edge_style = |_, edge: EdgeReference<Edge>| match edge.weight() {
            Edge::HeldUp(_) => r##"color="#D55E00" fontcolor="#B34D00" style=dashed "##.to_owned(),
            _ if path.contains(&edge.target()) => BOLD.to_owned(),
            _ => String::new(),
        };
        let node_style = |_, (index, node): (NodeIndex, &Node)| {
            let shape = match node.role {
                Role::Task(id) if id == task => r##"style=filled fillcolor="#DCEEF9" "##,
                Role::Task(_) => "",
                Role::Microtasks => "style=rounded ",
                Role::Job => "shape=component ",
                Role::Holder => r##"shape=note color="#D55E00" "##,
            };
            format!("{shape}{}", if path.contains(&index) { BOLD } else { "" })
        };
        let body = Dot::with_attr_getters(&self.graph, &[Config::GraphContentOnly], &edge_style, &node_style);
        let font = r#"fontname="sans-serif" fontsize=11"#;
        format!("digraph causes {{\n    node [ shape=box {font} ]\n    edge [ {font} ]\n{body}}}\n")
    }
}

/// petgraph escapes quotes and backslashes; Graphviz also reads entities, so `&` becomes one.
impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(out, "{}", one_line(line, 200).replace('&', "&amp;")))
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Edge::Scheduled => out.write_str("scheduled"),
            Edge::Resolved => out.write_str("resolved or queued"),
            Edge::Completed => out.write_str("completed"),
            Edge::Through(count) => write!(out, "led to, through {}", counted(*count as u64, "task")),
            Edge::HeldUp(time) => write!(out, "held up {time}"),
        }
    }
}
