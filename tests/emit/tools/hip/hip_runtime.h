// As much of HIP's header as generated kernels use, so that clang compiles them without ROCm.
#pragma once
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))

struct dim3 { unsigned x, y, z; };
#define AXES(id) (dim3{id##_x(), id##_y(), id##_z()})
#define threadIdx AXES(__builtin_amdgcn_workitem_id)
#define blockIdx AXES(__builtin_amdgcn_workgroup_id)
#define __align__(bytes) __attribute__((aligned(bytes)))

// What a conversion plan names.
struct __align__(8) uint2 { unsigned x, y; };
struct __align__(16) uint4 { unsigned x, y, z, w; };
#define __syncthreads() (__builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"), __builtin_amdgcn_s_barrier())
#define __shfl(value, lane) __builtin_amdgcn_ds_bpermute((lane) << 2, value)
#define __shfl_xor(value, bits) __shfl(value, threadIdx.x ^ (bits))
__device__ inline unsigned __byte_perm(unsigned low, unsigned high, unsigned picks) {
    return __builtin_amdgcn_perm(high, low, (picks & 7) | (picks & 0x70) << 4 | (picks & 0x700) << 8 | (picks & 0x7000) << 12);
}

// What a launcher names.
enum hipError_t { hipSuccess, hipErrorInvalidValue };
typedef struct ihipStream_t *hipStream_t;
hipError_t hipGetLastError();
hipError_t hipConfigureCall(unsigned blocks, unsigned threads, unsigned long bytes, hipStream_t stream);
hipError_t __hipPushCallConfiguration(unsigned blocks, unsigned threads, unsigned long bytes, hipStream_t stream);
