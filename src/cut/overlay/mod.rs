//! Lays closed curves over a graph, and makes pieces of what they leave. Saved games depend on every number here.

mod assemble;
mod crumbs;
mod parts;
mod region;
mod regions;
mod split;
mod walks;

pub(super) use region::Region;
pub(super) use regions::{of_regions, with_holes_filled, with_straight_border};
pub(super) use walks::outer_rings;

use super::graph::Graph;
use crate::geometry::{Point, Size};

/// The pieces that are left of a graph.
pub(super) struct Clipped {
    pub(super) graph: Graph,
    /// For each piece, the cell of the first graph that it grew from.
    pub(super) origins: Vec<usize>,
}

/// Keeps what lies in `region`, with each crumb joined to a neighbour. Pieces keep the order of their cells.
/// The smallest are then joined too, until there are at most `most`.
pub(super) fn clip(mut graph: Graph, size: Size, region: &Region, most: usize) -> Clipped {
    // With the border moved out of the way, every outer side is a part of the rim.
    let outward = |at: f64, end: u32| at + f64::from(at >= end.into()) - f64::from(at <= 0.0);
    graph.move_points(|point| {
        Point::new(outward(point.x, size.width), outward(point.y, size.height))
    });
    let cell_area = size.area() as f64 / graph.cells.len() as f64;

    let mut edges = split::split(&graph, region, cell_area.sqrt());
    let mut parts = parts::Parts::new(&mut edges);
    crumbs::join_crumbs(&mut parts, cell_area);
    crumbs::join_across_spurs(&mut parts, &edges, region, cell_area);
    crumbs::join_down_to(&mut parts, most, cell_area);
    let origins = parts.into_pieces(&mut edges);
    Clipped {
        graph: assemble::assemble(&edges),
        origins,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cut::Grid;
    use crate::geometry::{chain, ring_area};

    /// Clockwise, and ending on its first point.
    fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Vec<Point> {
        [
            (left, top),
            (right, top),
            (right, bottom),
            (left, bottom),
            (left, top),
        ]
        .map(Point::from)
        .into()
    }

    /// Clips a row of three cells of 100 px.
    fn clipped(rings: &[Vec<Point>]) -> Clipped {
        let size = Size::new(300, 100);
        clip(
            Graph::new(&Grid::new(3, 1).unwrap().tiling(size)),
            size,
            &Region::new(rings, 1e4),
            usize::MAX,
        )
    }

    fn areas(graph: &Graph) -> Vec<f64> {
        let area = |sides: &[crate::cut::Side]| {
            ring_area(&chain(
                sides
                    .iter()
                    .map(|side| (graph.edges[side.edge].points(), side.reversed)),
            ))
        };
        graph
            .cells
            .iter()
            .map(|cell| cell.rings().map(area).sum::<f64>().round())
            .collect()
    }

    fn joints(graph: &Graph) -> Vec<(usize, usize, f64)> {
        graph
            .edges
            .iter()
            .filter_map(|edge| Some((edge.right, edge.left()?, edge.length().round())))
            .collect()
    }

    #[test]
    fn edges_are_split_where_the_rim_crosses_them() {
        let Clipped { graph, origins } = clipped(&[rectangle(10.0, 10.0, 280.0, 90.0)]);
        assert_eq!(origins, [0, 1, 2]);
        assert_eq!(areas(&graph), [7200.0, 8000.0, 6400.0]);
        assert_eq!(joints(&graph), [(0, 1, 80.0), (1, 2, 80.0)]);
        assert!(
            graph
                .edges
                .iter()
                .all(|edge| edge.is_rim() == edge.left().is_none())
        );
    }

    #[test]
    fn a_cell_outside_the_rim_is_dropped() {
        let Clipped { graph, origins } = clipped(&[rectangle(110.0, 10.0, 290.0, 90.0)]);
        assert_eq!((origins, areas(&graph)), (vec![1, 2], vec![7200.0, 7200.0]));
    }

    #[test]
    fn a_hole_belongs_to_the_piece_round_it() {
        let hole = rectangle(140.0, 40.0, 160.0, 60.0)
            .into_iter()
            .rev()
            .collect();
        let Clipped { graph, .. } = clipped(&[rectangle(10.0, 10.0, 290.0, 90.0), hole]);
        assert_eq!(areas(&graph), [7200.0, 7600.0, 7200.0]);
        assert_eq!(
            graph
                .cells
                .iter()
                .map(|cell| cell.holes.len())
                .collect::<Vec<_>>(),
            [0, 1, 0]
        );
    }

    #[test]
    fn a_crumb_joins_its_neighbour_and_their_edge_goes() {
        let Clipped { graph, origins } = clipped(&[rectangle(10.0, 10.0, 230.0, 90.0)]);
        assert_eq!(
            (origins, areas(&graph)),
            (vec![0, 1], vec![7200.0, 10400.0])
        );
        assert_eq!(joints(&graph), [(0, 1, 80.0)]);
    }

    #[test]
    fn a_crumb_that_touches_nothing_is_a_piece() {
        let Clipped { graph, origins } = clipped(&[
            rectangle(10.0, 10.0, 150.0, 90.0),
            rectangle(170.0, 40.0, 190.0, 60.0),
        ]);
        assert_eq!((origins, areas(&graph)), (vec![0, 1], vec![11200.0, 400.0]));
        assert!(joints(&graph).is_empty());
    }

    #[test]
    fn cells_are_joined_where_their_edge_would_leave_a_whisker() {
        // The second cell's part is large, but runs beside the edge as a strip 3 px wide.
        let points = [
            (10.0, 5.0),
            (199.0, 5.0),
            (199.0, 58.0),
            (103.0, 58.0),
            (103.0, 95.0),
            (10.0, 95.0),
            (10.0, 5.0),
        ];
        let Clipped { graph, .. } = clipped(&[points.map(Point::from).into()]);
        assert_eq!(graph.cells.len(), 1);
    }
}
