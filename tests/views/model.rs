//! A view as the list of its addresses, which knows nothing of strides.

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) shape: Vec<usize>,
    /// In row-major order.
    pub(crate) addresses: Vec<usize>,
}

/// Every coordinate of a shape, in row-major order.
pub(crate) fn coordinates(shape: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    (0..shape.iter().product()).map(|mut index: usize| {
        let mut coordinate = shape.to_vec();
        for entry in coordinate.iter_mut().rev() {
            (*entry, index) = (index % *entry, index / *entry);
        }
        coordinate
    })
}

/// Whether these are the offsets of a layout from its first one, by trying every factorisation.
pub(crate) fn is_layout(offsets: &[usize]) -> bool {
    let has_leaf = |extent: usize| {
        let stride = offsets[1].wrapping_sub(offsets[0]);
        let even =
            |run: &[usize]| run.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == stride);
        offsets.len().is_multiple_of(extent)
            && offsets.chunks(extent).all(even)
            && is_layout(&offsets.iter().copied().step_by(extent).collect::<Vec<_>>())
    };
    offsets.len() == 1 || (2..=offsets.len()).any(has_leaf)
}

impl Model {
    pub(crate) fn new(shape: &[usize]) -> Self {
        Self { shape: shape.to_vec(), addresses: (0..shape.iter().product()).collect() }
    }

    fn at(&self, coordinate: &[usize]) -> usize {
        self.addresses[coordinate.iter().zip(&self.shape).fold(0, |index, (i, n)| index * n + i)]
    }

    /// The elements at `indices` of one dimension.
    pub(crate) fn pick(&self, dim: usize, indices: &[usize]) -> Self {
        let mut shape = self.shape.clone();
        shape[dim] = indices.len();
        let address = |mut coordinate: Vec<usize>| {
            coordinate[dim] = indices[coordinate[dim]];
            self.at(&coordinate)
        };
        Self { addresses: coordinates(&shape).map(address).collect(), shape }
    }

    pub(crate) fn permute(&self, dims: &[usize]) -> Self {
        let shape: Vec<usize> = dims.iter().map(|&dim| self.shape[dim]).collect();
        let address = |coordinate: Vec<usize>| {
            let mut old = coordinate.clone();
            dims.iter().zip(coordinate).for_each(|(&dim, index)| old[dim] = index);
            self.at(&old)
        };
        Self { addresses: coordinates(&shape).map(address).collect(), shape }
    }

    /// The same addresses with `extents` in place of the dimensions `begin..end`.
    pub(crate) fn regroup(&self, begin: usize, end: usize, extents: &[usize]) -> Self {
        let shape = [&self.shape[..begin], extents, &self.shape[end..]].concat();
        Self { shape, addresses: self.addresses.clone() }
    }

    /// Whether each dimension is a layout, and the addresses are their sums.
    pub(crate) fn has_layout(&self) -> bool {
        let axis = |dim: usize| {
            let gap = self.shape[dim + 1..].iter().product();
            self.addresses.iter().copied().step_by(gap).take(self.shape[dim]).collect::<Vec<_>>()
        };
        let (axes, origin): (Vec<_>, _) =
            ((0..self.shape.len()).map(axis).collect(), self.addresses[0]);
        let is_sum = |(coordinate, address): (Vec<usize>, &usize)| {
            let sum: usize = coordinate.iter().zip(&axes).map(|(&i, axis)| axis[i]).sum();
            sum + origin == address + origin * axes.len()
        };
        axes.iter().all(|axis| is_layout(axis))
            && coordinates(&self.shape).zip(&self.addresses).all(is_sum)
    }
}
