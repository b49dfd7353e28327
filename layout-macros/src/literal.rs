//! The type of a layout that the macro has worked out.

use std::convert::Infallible;

use layout_core::Layout;
use layout_core::notation::LiteralLeaf;

use crate::output::Output;

impl Output<'_> {
    /// `Static::<..>` for `layout`: its type, and its value too.
    pub(crate) fn written(&mut self, layout: &Layout) -> &mut Self {
        self.generic("Static").spec(layout).punct('>')
    }

    /// The `Spec` in that.
    pub(crate) fn spec(&mut self, layout: &Layout) -> &mut Self {
        let mut leaves: Vec<_> = layout.literal_leaves().collect();
        self.generic("Written").modes(&mut leaves);
        self.punct(',').counts(layout);
        if let Some(numbers) = layout.literal_swizzle() {
            self.punct(',').generic("Sw");
            for number in numbers {
                self.int(number).punct(',');
            }
            self.punct('>');
        }
        self.punct('>')
    }

    /// The rank and the size.
    pub(crate) fn counts(&mut self, layout: &Layout) -> &mut Self {
        self.generic("Counts").int(layout.rank() as i64).punct(',').bytes(layout.size() as i64);
        self.punct('>')
    }

    /// One leaf, or the tuple that the outermost brackets of `leaves` enclose.
    fn modes(&mut self, leaves: &mut [LiteralLeaf]) {
        if let [LiteralLeaf { open: 0, extent, stride, basis, .. }] = *leaves {
            self.generic("Leaf").int(extent).punct(',').int(stride);
            if basis != 0 {
                self.punct(',').int(basis as i64);
            }
            self.punct('>');
            return;
        }
        if let Some(last) = leaves.len().checked_sub(1) {
            leaves[0].open -= 1;
            leaves[last].close -= 1;
        }
        let (mut starts, mut depth) = (vec![0], 0);
        for (index, leaf) in leaves.iter().enumerate() {
            depth = depth + leaf.open - leaf.close;
            if depth == 0 {
                starts.push(index + 1);
            }
        }
        let Ok(()) = self.tuple::<Infallible>(0..starts.len() - 1, false, &mut |out, mode| {
            out.modes(&mut leaves[starts[mode]..starts[mode + 1]]);
            Ok(())
        });
    }

    fn bytes(&mut self, number: i64) {
        self.generic("Byte").int(number % 256);
        if number >= 256 {
            self.punct(',').bytes(number / 256);
        }
        self.punct('>');
    }
}
