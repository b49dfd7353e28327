//! A CUDA program that checks the GEMM and the transpose on a GPU, and times them.

pub(crate) fn cuda(gemm: &str, transpose: &str) -> String {
    let headers =
        ["array", "cmath", "cstdio", "cstdlib", "random", "vector", "cublas_v2.h", "cuda_fp16.h"];
    let includes = headers.map(|name| format!("#include <{name}>\n")).concat();
    format!(
        "// Checks the GEMM against cuBLAS and times both, and the transpose beside a copy.\n{includes}\n\
         {gemm}\n{transpose}\n{}",
        include_str!("text/benchmark.cu")
    )
}
