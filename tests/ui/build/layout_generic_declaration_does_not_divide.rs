use layout_dsl::layout;

layout! { type Smem<const M: usize> = tile_to_shape((8,64):(64,1), (M,64)); }

fn main() {
    Smem::<12>::new();
}
