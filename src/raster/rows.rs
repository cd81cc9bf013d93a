//! Borrowed pixels, wherever each row lies.

use crate::geometry::Size;

/// At least one row of grey, RGB or RGBA, all of one length.
pub(crate) struct Rows<'a> {
    pub(crate) rows: Vec<&'a [u8]>,
    pub(crate) channels: usize,
}

impl Rows<'_> {
    pub(crate) fn size(&self) -> Size {
        Size::new(
            (self.rows[0].len() / self.channels) as u32,
            self.rows.len() as u32,
        )
    }

    /// One row as RGBA. `spare` holds it if the rows have fewer channels.
    pub(crate) fn rgba<'s>(&'s self, y: usize, spare: &'s mut Vec<[u8; 4]>) -> &'s [[u8; 4]] {
        let row = self.rows[y];
        spare.clear();
        match self.channels {
            4 => return row.as_chunks().0,
            3 => spare.extend(
                row.as_chunks()
                    .0
                    .iter()
                    .map(|&[red, green, blue]| [red, green, blue, 255]),
            ),
            _ => spare.extend(row.iter().map(|&grey| [grey, grey, grey, 255])),
        }
        spare
    }
}
