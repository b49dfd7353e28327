use layout_dsl::layout;

fn main() {
    let _ = layout!("Sw<3,3,3> ∘ (8,64):(64,1");
}
