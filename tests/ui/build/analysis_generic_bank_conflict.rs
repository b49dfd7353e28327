use layout_dsl::{StaticLayout, layout};

fn read_columns<Smem: StaticLayout>(_smem: Smem) {
    layout!(assert_conflict_free(Smem, (32,32):(1,32), 32, 32, nvidia));
}

fn main() {
    read_columns(layout!((32,32):(34,1)));
}
