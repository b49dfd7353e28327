"""Runs WGSL on Mesa's CPU driver for Vulkan.

`functions TABLE (FILE THREADS COUNT)..` prints a line of the COUNT values that each shader writes.
`transpose FILE` checks the example's transpose on ragged matrices.
"""

import sys

import numpy
import wgpu

(adapter,) = [found for found in wgpu.gpu.enumerate_adapters_sync() if "llvmpipe" in found.summary and "Vulkan" in found.summary]
device = adapter.request_device_sync()


def pipeline(file):
    with open(file) as source:
        module = device.create_shader_module(code=source.read())
    return device.create_compute_pipeline(layout="auto", compute={"module": module})


def run(pipeline, arrays, groups):
    """Binds the arrays in order, and returns the second afterwards."""
    usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.UNIFORM | wgpu.BufferUsage.COPY_SRC
    buffers = [device.create_buffer_with_data(data=array, usage=usage) for array in arrays]
    entries = [{"binding": n, "resource": {"buffer": buffer}} for n, buffer in enumerate(buffers)]
    encoder = device.create_command_encoder()
    compute = encoder.begin_compute_pass()
    compute.set_pipeline(pipeline)
    compute.set_bind_group(0, device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries))
    compute.dispatch_workgroups(*groups)
    compute.end()
    device.queue.submit([encoder.finish()])
    return numpy.frombuffer(device.queue.read_buffer(buffers[1]), arrays[1].dtype)


def functions(table, *shaders):
    for file, threads, count in zip(shaders[::3], shaders[1::3], shaders[2::3]):
        arrays = [numpy.array(table.split(), numpy.uint32), numpy.zeros(int(count), numpy.int64)]
        print(*run(pipeline(file), arrays, [-(-int(threads) // 64)]))


def transpose(file):
    shader, tile = pipeline(file), 64
    for rows, columns in [(1, 1), (64, 64), (65, 130), (200, 3), (333, 257)]:
        matrix = numpy.arange(rows * columns, dtype=numpy.float32)
        # The last element is past the matrix, and must stay.
        target = numpy.full(rows * columns + 1, -1, numpy.float32)
        extents = numpy.array([rows, columns, 0, 0], numpy.uint32)
        found = run(shader, [matrix, target, extents], [-(-columns // tile), -(-rows // tile)])
        numpy.testing.assert_array_equal(found, numpy.append(matrix.reshape(rows, columns).T, -1))
    print("the transpose is right on", adapter.summary)


{"functions": functions, "transpose": transpose}[sys.argv[1]](*sys.argv[2:])
