//! Places nodes, arrows and labels. Lengths are in sizes of a state's label.

mod attempts;
mod audit;
pub(super) mod collide;
pub(super) mod free;
pub(super) mod grid;
mod labels;
mod levels;
mod loops;
pub(super) mod road_map;
mod router;
mod space;
mod untangle;
mod work;

use kurbo::{Affine, BezPath, Line, Point, Rect, Shape, Size};

use audit::Audit;
use work::Work;

use super::{LEGIBLE, SMALL, Surround, arrow, node};
use crate::model::{Diagram, Emphasis, Kind, Layout};
use crate::shape::Item;

/// Mending a larger layout would take longer than making it, and it fits no page anyway.
pub const MOST_LINKS_TO_MEND: usize = 1_500;
/// Straightening tries many more routes, and a larger graph is no figure for a book anyway.
const MOST_LINKS_TO_STRAIGHTEN: usize = 80;

#[derive(Clone)]
pub struct Link {
    from: usize,
    to: usize,
    two_way: bool,
    /// Without heads.
    is_plain: bool,
    label: Size,
    /// On the path that is kept straight.
    is_marked: bool,
}

/// A diagram's nodes and links as boxes, and the page that they are to fit. Node 0 is the start.
#[derive(Clone)]
pub struct LayoutGraph<'a> {
    pub diagram: &'a Diagram,
    pub surround: &'a Surround<'a>,
    pub sizes: Vec<Size>,
    /// All the edges but loops.
    pub links: Vec<Link>,
    /// A link then bends only to get round a node, and nodes give way to keep links straight and apart.
    pub is_as_in_a_book: bool,
    /// With this, states' labels are never smaller, even if the graph is then crowded.
    pub least_points: Option<f64>,
    /// Only a layout that is legible and clean is of use, so one that cannot be is given up early.
    pub is_trial: bool,
    pub work: Work,
}

#[derive(Clone, Default)]
pub struct Route {
    /// From the outline of the link's source to that of its target.
    pub path: BezPath,
    /// Beside the path or, where there is no room, on it.
    pub label: Rect,
}

/// A layout, and what is wrong with it.
#[derive(Clone, Default)]
pub struct Placed {
    pub layout: Layout,
    pub size: Size,
    pub nodes: Vec<Rect>,
    pub routes: Vec<Route>,
    /// What lies behind the graph, such as axes, and the box that it needs.
    pub backdrop: (Vec<Item>, Rect),
    pub audit: Audit,
}

impl Link {
    fn meets(&self, node: usize) -> bool {
        self.from == node || self.to == node
    }
}

impl Route {
    fn new(path: BezPath, label_centre: impl Into<Point>, label: Size) -> Self {
        Self { path, label: Rect::from_center_size(label_centre, label) }
    }

    /// With its label so far `aside` of its middle.
    fn straight(line: Line, aside: (f64, f64), label: Size) -> Self {
        Self::new(line.to_path(0.1), line.midpoint() + aside, label)
    }

    pub fn reversed_if(self, is_reversed: bool) -> Self {
        if is_reversed { Self { path: self.path.reverse_subpaths(), ..self } } else { self }
    }

    fn transformed(&self, affine: Affine) -> Self {
        Self { path: affine * &self.path, label: affine.transform_rect_bbox(self.label) }
    }
}

impl Placed {
    fn empty(problem: &LayoutGraph) -> Self {
        Self {
            layout: Layout::Levels,
            nodes: vec![Rect::ZERO; problem.sizes.len()],
            routes: vec![Route::default(); problem.links.len()],
            ..Self::default()
        }
    }

    pub fn faults(&self) -> usize {
        self.audit.clashes + self.audit.unclear_labels.len()
    }

    pub fn is_clean(&self) -> bool {
        self.faults() == 0
    }

    pub fn centres(&self) -> Vec<Point> {
        self.nodes.iter().map(Rect::center).collect()
    }

    fn transform(&mut self, affine: Affine) {
        for rect in self.nodes.iter_mut().chain([&mut self.backdrop.1]) {
            *rect = affine.transform_rect_bbox(*rect);
        }
        for route in &mut self.routes {
            *route = route.transformed(affine);
        }
        self.backdrop.0 = self.backdrop.0.drain(..).map(|item| item.transformed(affine)).collect();
    }

    /// Around the nodes, arrows and labels.
    fn bounds(&self) -> Rect {
        let paths = self.routes.iter().map(|route| route.path.bounding_box());
        let labels = self.routes.iter().map(|route| route.label);
        let boxes = self.nodes.iter().copied().chain(labels).chain([self.backdrop.1]);
        boxes
            .filter(|rect| rect.area() > 0.0)
            .chain(paths)
            .reduce(|a, b| a.union(b))
            .unwrap_or_default()
    }

    /// Moves the top left corner to the origin, and sets the size.
    fn cropped(mut self) -> Self {
        let bounds = self.bounds().inflate(0.2, 0.2);
        self.transform(Affine::translate(-bounds.origin().to_vec2()));
        Self { size: bounds.size(), ..self }
    }
}

impl<'a> LayoutGraph<'a> {
    pub fn new(surround: &'a Surround) -> Self {
        let diagram = surround.diagram;
        let edges = diagram.graph.edge_count();
        let links =
            diagram.links().filter(|(from, to, _)| from != to).map(|(from, to, edge)| Link {
                from,
                to,
                two_way: edge.two_way,
                is_plain: diagram.is_undirected,
                label: arrow::label_style(edge, diagram).block(&edge.label),
                is_marked: edge.look.emphasis == Emphasis::Marked,
            });
        Self {
            diagram,
            surround,
            sizes: diagram.graph.node_weights().map(node::size).collect(),
            links: links.collect(),
            is_as_in_a_book: diagram.is_given_graph
                && (diagram.has_positions || edges <= MOST_LINKS_TO_STRAIGHTEN),
            least_points: diagram.least_points.map(|points| points / SMALL),
            is_trial: diagram.is_trial,
            work: Work::new(edges, diagram.is_trial || diagram.least_points.is_some()),
        }
    }

    fn legible_points(&self) -> f64 {
        self.least_points.unwrap_or(LEGIBLE / SMALL)
    }

    /// Those of a state's label on the page.
    pub fn points(&self, placed: &Placed) -> f64 {
        self.surround.label_points(placed.size)
    }

    pub fn is_legible(&self, placed: &Placed) -> bool {
        self.points(placed) >= self.legible_points()
    }

    pub fn is_readable(&self, placed: &Placed) -> bool {
        self.is_legible(placed) && placed.is_clean()
    }

    /// Whether the node, if it has a single link, may stand in a stack beside its parent.
    fn may_stack(&self, node: usize) -> bool {
        matches!(self.diagram.node(node).look.kind, Kind::Unsafe | Kind::Faded)
    }

    /// For each node, its links and their other ends.
    fn around(&self) -> Vec<Vec<(usize, usize)>> {
        let mut around = vec![Vec::new(); self.sizes.len()];
        for (index, link) in self.links.iter().enumerate() {
            around[link.from].push((index, link.to));
            around[link.to].push((index, link.from));
        }
        around
    }

    fn largest_node(&self) -> Size {
        self.sizes.iter().copied().fold(Size::ZERO, Size::max)
    }

    fn largest_label(&self) -> Size {
        self.links.iter().map(|link| link.label).fold(Size::ZERO, Size::max)
    }

    fn rect(&self, node: usize, centre: Point) -> Rect {
        Rect::from_center_size(centre, self.sizes[node])
    }

    fn lines(&self, points: &[Point]) -> impl Iterator<Item = Line> {
        self.links.iter().map(|link| Line::new(points[link.from], points[link.to]))
    }

    fn mean_length(&self, points: &[Point]) -> f64 {
        self.lines(points).map(Line::length).sum::<f64>() / self.links.len().max(1) as f64
    }

    /// Whether it is a long chain or a large star, which is best folded, and is then clean.
    pub fn is_folded(&self) -> bool {
        self.links.len() > levels::MANY_LINKS && levels::Folded::of(self).is_some()
    }

    /// Whether so many pairs are joined that neither rows nor distances tell the nodes apart.
    pub fn is_dense(&self) -> bool {
        self.links.len() > MOST_LINKS_TO_STRAIGHTEN.max(self.sizes.len().pow(2) / 5)
    }

    /// Dense, with lines that have no heads to keep apart.
    fn is_mesh(&self) -> bool {
        self.is_dense() && self.diagram.is_undirected
    }

    /// Gives each node outline enough for the arrows that meet it.
    pub fn with_room_for_arrows(&self) -> Self {
        const PER_ARROW: f64 = 0.8;
        let mut roomy = self.clone();
        if !self.is_mesh() {
            for (size, links) in roomy.sizes.iter_mut().zip(self.around()) {
                let lack = links.len() as f64 * PER_ARROW - 2.0 * (size.width + size.height);
                *size += Size::new(1.0, 1.0) * (lack / 4.0).max(0.0);
            }
        }
        roomy
    }

    /// Routes the arrows and places the labels between nodes that stand at these centres.
    fn connect(&self, centres: impl IntoIterator<Item = Point>) -> Placed {
        let mut placed = Placed::empty(self);
        placed.nodes =
            centres.into_iter().zip(0..).map(|(centre, node)| self.rect(node, centre)).collect();
        router::route(self, &mut placed);
        labels::place(self, &mut placed, (0..self.links.len()).collect());
        placed.audited(self)
    }

    /// About the least area in which it can be drawn clean.
    pub fn least_area(&self) -> f64 {
        let nodes = self.sizes.iter().map(|size| (size.width + 1.4) * (size.height + 1.4));
        let labels = self.links.iter().map(|link| link.label).filter(|label| label.width > 0.0);
        let labels = labels.map(|label| (label.width + 1.0) * (label.height + 1.0));
        nodes.chain(labels).sum::<f64>() * 1.25
    }
}
