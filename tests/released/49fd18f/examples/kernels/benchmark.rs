//! A CUDA program that checks the GEMM and the transpose on a GPU, and times them.

/// Each kernel has a namespace, since their constants share names.
pub(crate) fn cuda(gemm: &str, transpose: &str) -> String {
    let headers = [
        "array",
        "cmath",
        "cstdio",
        "cstdlib",
        "random",
        "vector",
        "cublas_v2.h",
        "cuda_fp16.h",
        "stdint.h",
    ];
    let includes = headers.map(|name| format!("#include <{name}>\n")).concat();
    format!(
        "// Checks the GEMM against cuBLAS and times both, and the transpose beside a copy.\n{includes}\n\
         namespace generated_gemm {{\n{gemm}}}\n\nnamespace generated_transpose {{\n{transpose}}}\n\n{}",
        include_str!("text/benchmark.cu")
    )
}
