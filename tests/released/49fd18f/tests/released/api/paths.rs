//! Type aliases, and the second path of each item that has two.

mod atoms {
    use layout_dsl::atoms::{Layout_K_INTER_Atom, Layout_K_SW128_Atom, Layout_K_SW32_Atom, Layout_K_SW64_Atom,
        Layout_MN_INTER_Atom, Layout_MN_SW128_32B_Atom, Layout_MN_SW128_Atom, Layout_MN_SW32_Atom, Layout_MN_SW64_Atom,
        Tcgen05, Wgmma};
}

mod atoms_nvidia {
    use layout_dsl::atoms::nvidia::{Layout_K_INTER_Atom, Layout_K_SW128_Atom, Layout_K_SW32_Atom, Layout_K_SW64_Atom,
        Layout_MN_INTER_Atom, Layout_MN_SW128_32B_Atom, Layout_MN_SW128_Atom, Layout_MN_SW32_Atom, Layout_MN_SW64_Atom,
        RS, SS, Saturate, Scaled, Sparse, TS, Tcgen05, TwoCtas, Wgmma};
}

mod math {
    use layout_dsl::math::{RoundingMode};
}

mod math_options {
    use layout_dsl::math::options::{Approx, Fastmath, Ftz, Full, PropagateNan, With, with};
}

mod matrix {
    use layout_dsl::matrix::{ColumnMajor, RowMajor};
}

mod tensor {
    use layout_dsl::tensor::{TensorMut, TensorRef};
}

mod tensor_derived {
    use layout_dsl::tensor::derived::{CompositionLayout, DividedLayout, OuterLayout, PartitionLayout, RecastLayout,
        SliceLayout, TileLayout};
}
