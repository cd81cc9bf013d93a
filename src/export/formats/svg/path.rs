//! A stroke as SVG's path data.

use super::strokes::Stroke;
use crate::geometry::{Point, Vector};

/// Each step is relative, which is half as long. It is taken between rounded points, so no error builds up.
pub(super) fn path_data(stroke: &Stroke) -> String {
    let hundredths = |point: Point| (point * 100.0).round().to_vector();
    let mut data = String::new();
    let mut add = |command: char, offset: Vector| {
        data.push(command);
        push_hundredths(&mut data, offset.x as i64);
        data.push(' ');
        push_hundredths(&mut data, offset.y as i64);
    };
    let mut pen = hundredths(stroke.start);
    add('M', pen);
    for step in &stroke.steps {
        let to = hundredths(step.to);
        match step.handles {
            Some([first, second]) => {
                add('c', hundredths(first) - pen);
                add(' ', hundredths(second) - pen);
                add(' ', to - pen);
            }
            None => add('l', to - pen),
        }
        pen = to;
    }
    data + if stroke.is_closed() { "Z" } else { "" }
}

/// Formatting a float takes several times as long, and a large cut has a hundred million of them.
fn push_hundredths(text: &mut String, hundredths: i64) {
    if hundredths < 0 {
        text.push('-');
    }
    text.push_str(itoa::Buffer::new().format(hundredths.abs() / 100));
    let [tenths, last] =
        [hundredths / 10, hundredths].map(|part| char::from(b'0' + (part.abs() % 10) as u8));
    match (tenths, last) {
        ('0', '0') => {}
        (_, '0') => text.extend(['.', tenths]),
        _ => text.extend(['.', tenths, last]),
    }
}
