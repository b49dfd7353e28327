struct Extents { rows: u32, columns: u32 }

@group(0) @binding(0) var<storage, read> matrix: array<f32>;
@group(0) @binding(1) var<storage, read_write> transposed: array<f32>;
@group(0) @binding(2) var<uniform> extents: Extents;

var<workgroup> tile: array<f32, TILE * TILE>;

// Both matrices are row-major, with extents from 1 to 65535.
// Dispatch ceil(columns / TILE) x ceil(rows / TILE) workgroups.
@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    for (var value = 0u; value < VALUES; value++) {
        let place = element(thread, value, group.y, group.x, extents.rows, extents.columns);
        if place.live {
            tile[tile_write(thread, value)] = matrix[place.offset];
        }
    }
    workgroupBarrier();
    for (var value = 0u; value < VALUES; value++) {
        let place = element(thread, value, group.x, group.y, extents.columns, extents.rows);
        if place.live {
            transposed[place.offset] = tile[tile_read(thread, value)];
        }
    }
}
