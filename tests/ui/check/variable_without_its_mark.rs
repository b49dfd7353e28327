use layout_dsl::layout;

fn main() {
    let (rows, tile) = (4_usize, layout!((4,8):(1,4)));
    let _ = layout!((rows,8):(8,1));
    let _ = layout!(coalesce(tile));
    let _ = layout!((?rows,8):(?rows + 1,1));
    let _ = (rows, tile);
}
