layout_atom_macros::atom_table! {
    (name, instruction, arch, evidence) = ("SM80_{M}x{N}x{K}", "mma", sm_80, Manual);
    (threads, D, A, B) = (32:1, f32, f16, f16);
    a = ((4,8),(2,2)):((32,1),(16,8));
    b = ((4,8),2):((16,1),8);
    c = ((4,8),(2,2)):((32,1),(16,8));
    columns M, N, K;
    mma 16, 8, 8;
    mma 16, 8, 16;
}

fn main() {}
