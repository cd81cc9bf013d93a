//! The steps by which a profile's table takes a colour to XYZ, as ICC.1 defines `lut8`, `lut16` and `lutAToB`.

use super::light::product;
use moxcms::{
    Chromaticity, ColorProfile, DataColorSpace, LutDataType, LutMultidimensionalType, LutStore,
    LutType, LutWarehouse, ToneReprCurve,
};

/// The largest XYZ that a table can state.
const LARGEST_XYZ: f32 = 65535.0 / 32768.0;
/// `lut16` has full Lab at 65,280, where the other kinds have it at 65,535.
const LARGEST_LAB: f32 = 65535.0 / 65280.0;

/// Values at even steps from 0 to 1. With none, it changes nothing.
type Curve = Vec<f32>;

/// For colours of `N` channels. All values run from 0 to 1.
pub(super) struct Steps<const N: usize> {
    before_grid: [Curve; N],
    /// Its nodes along each channel, and all of them with the last channel varying fastest.
    grid: Option<([usize; N], Vec<[f32; 3]>)>,
    after_grid: [Curve; 3],
    matrix: [[f32; 3]; 3],
    offset: [f32; 3],
    after_matrix: [Curve; 3],
    is_lab: bool,
}

impl<const N: usize> Steps<N> {
    /// None if the table's parts do not fit together.
    pub(super) fn read(table: &LutWarehouse, space: DataColorSpace) -> Option<Self> {
        let is_lab = space == DataColorSpace::Lab;
        let steps = match table {
            LutWarehouse::Lut(table) => Self::of_lut(table, is_lab)?,
            LutWarehouse::Multidimensional(table) => Self::of_a_to_b(table, is_lab)?,
        };
        let is_sound = match &steps.grid {
            Some((sides, nodes)) => {
                !nodes.is_empty() && nodes.len() == sides.iter().product::<usize>()
            }
            None => N == 3,
        };
        is_sound.then_some(steps)
    }

    fn of_lut(table: &LutDataType, is_lab: bool) -> Option<Self> {
        let scale = if is_lab && table.lut_type == LutType::Lut16 {
            LARGEST_LAB
        } else {
            1.0
        };
        Some(Self {
            before_grid: split(&table.input_table, table.num_input_table_entries)?,
            grid: Some((
                [table.num_clut_grid_points.into(); N],
                nodes(&table.clut_table),
            )),
            after_grid: split(&table.output_table, table.num_output_table_entries)?,
            matrix: [[scale, 0.0, 0.0], [0.0, scale, 0.0], [0.0, 0.0, scale]],
            offset: [0.0; 3],
            after_matrix: Default::default(),
            is_lab,
        })
    }

    fn of_a_to_b(table: &LutMultidimensionalType, is_lab: bool) -> Option<Self> {
        let sides = std::array::from_fn(|channel| table.grid_points[channel].into());
        Some(Self {
            before_grid: sampled(&table.a_curves)?,
            grid: table.clut.as_ref().map(|store| (sides, nodes(store))),
            after_grid: sampled(&table.m_curves)?,
            matrix: table.matrix.to_f32().v,
            offset: table.bias.v.map(|offset| offset as f32),
            after_matrix: sampled(&table.b_curves)?,
            is_lab,
        })
    }

    pub(super) fn xyz(&self, colour: [f32; N]) -> [f32; 3] {
        let colour = through(&self.before_grid, colour);
        let colour = match &self.grid {
            Some((sides, nodes)) => {
                let axis = |channel: usize| {
                    let at = colour[channel].clamp(0.0, 1.0) * (sides[channel] - 1) as f32;
                    let stride: usize = sides[channel + 1..].iter().product();
                    (
                        [at.floor(), at.ceil()].map(|node| node as usize * stride),
                        at - at.floor(),
                    )
                };
                let axes: [_; N] = std::array::from_fn(axis);
                let mix_all = |a: [f32; 3], b: [f32; 3], weight| {
                    [0, 1, 2].map(|at| mix(a[at], b[at], weight))
                };
                blend(|offset| nodes[offset], &axes, mix_all)
            }
            None => [colour[0], colour[1], colour[2]],
        };
        let colour = product(&self.matrix, through(&self.after_grid, colour));
        let colour = through(
            &self.after_matrix,
            [0, 1, 2].map(|at| colour[at] + self.offset[at]),
        );
        let xyz = if self.is_lab {
            lab_to_xyz(colour)
        } else {
            colour
        };
        xyz.map(|value| value * LARGEST_XYZ)
    }
}

/// For one channel: the offsets of the nodes on either side of a point, and the second's weight.
pub(super) type Axis<W> = ([usize; 2], W);

/// The value at a point among the nodes of three or four channels, mixed along the first channel first.
#[inline(always)]
pub(super) fn blend<T, W: Copy>(
    node: impl Fn(usize) -> T,
    axes: &[Axis<W>],
    mix: impl Fn(T, T, W) -> T + Copy,
) -> T {
    let line = along(axes[0], node, mix);
    let square = along(axes[1], line, mix);
    let cube = along(axes[2], square, mix);
    match axes.get(3) {
        Some(&fourth) => along(fourth, cube, mix)(0),
        None => cube(0),
    }
}

/// `value` of an offset, mixed along one more channel.
#[inline(always)]
fn along<T, W: Copy>(
    ([before, after], weight): Axis<W>,
    value: impl Fn(usize) -> T,
    mix: impl Fn(T, T, W) -> T,
) -> impl Fn(usize) -> T {
    #[inline(always)]
    move |offset| mix(value(offset + before), value(offset + after), weight)
}

fn mix(a: f32, b: f32, weight: f32) -> f32 {
    a - a * weight + b * weight
}

fn through<const N: usize>(curves: &[Curve; N], colour: [f32; N]) -> [f32; N] {
    std::array::from_fn(|channel| {
        let Some(last) = curves[channel].len().checked_sub(1) else {
            return colour[channel];
        };
        let at = colour[channel].clamp(0.0, 1.0) * last as f32;
        let [above, below] = [at.ceil(), at.floor()].map(|step| curves[channel][step as usize]);
        mix(above, below, at.ceil() - at)
    })
}

/// Both as a table states them, under the white of D50.
fn lab_to_xyz(lab: [f32; 3]) -> [f32; 3] {
    let [lightness, a, b] = lab.map(|value| value.clamp(0.0, LARGEST_LAB));
    let y = (lightness * 100.0 + 16.0) / 116.0;
    let (x, z) = (
        y + 0.002 * (a * 255.0 - 128.0),
        y - 0.005 * (b * 255.0 - 128.0),
    );
    let cubed = |root: f32| match root > 24.0 / 116.0 {
        true => root * root * root,
        false => 108.0 / 841.0 * (root - 16.0 / 116.0),
    };
    let white = Chromaticity::D50.to_xyz();
    [cubed(x) * white.x, cubed(y) * white.y, cubed(z) * white.z].map(|value| value / LARGEST_XYZ)
}

fn values(store: &LutStore) -> Vec<f32> {
    match store {
        LutStore::Store8(values) => values
            .iter()
            .map(|&value| f32::from(value) * (1.0 / 255.0))
            .collect(),
        LutStore::Store16(values) => values
            .iter()
            .map(|&value| f32::from(value) * (1.0 / 65535.0))
            .collect(),
    }
}

fn nodes(store: &LutStore) -> Vec<[f32; 3]> {
    values(store).as_chunks().0.into()
}

/// Curves of one length that are stored end to end.
fn split<const N: usize>(store: &LutStore, length: u16) -> Option<[Curve; N]> {
    let curves: Vec<_> = values(store)
        .chunks(length.max(1).into())
        .map(Vec::from)
        .collect();
    curves.try_into().ok()
}

fn sampled<const N: usize>(curves: &[ToneReprCurve]) -> Option<[Curve; N]> {
    let sample = |curve: &ToneReprCurve| {
        let mut profile = ColorProfile::default();
        profile.red_trc = Some(curve.clone());
        Some(
            profile
                .build_r_linearize_table::<u16, 4096, 12>(false)
                .ok()?
                .to_vec(),
        )
    };
    let mut sampled: Vec<_> = curves.iter().map(sample).collect::<Option<_>>()?;
    if sampled.is_empty() {
        sampled.resize(N, Curve::new());
    }
    sampled.try_into().ok()
}
