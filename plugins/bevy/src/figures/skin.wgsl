// Skins a figure and lights it. The joints hold the view too, so no camera is read.

struct Skin {
    joints: array<mat4x4<f32>, 256>,
    // From the figure's cell to the whole picture: scale, then offset.
    cell: vec4<f32>,
    // From the view to the cell, whose edges are at -1 and 1.
    zoom: vec2<f32>,
    cutoff: f32,
    is_two_sided: u32,
    glow: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> skin: Skin;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture_sampler: sampler;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec4<f32>,
    @location(4) joints: vec4<u32>,
    @location(5) weights: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec4<f32>,
    // Negative where a mirrored joint has turned the triangles over.
    @location(4) hand: f32,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let moved = in.weights.x * skin.joints[in.joints.x] + in.weights.y * skin.joints[in.joints.y]
        + in.weights.z * skin.joints[in.joints.z] + in.weights.w * skin.joints[in.joints.w];
    let position = (moved * vec4(in.position, 1.0)).xyz;
    let x = normalize(moved[0].xyz);
    let y = normalize(moved[1].xyz);
    let z = normalize(moved[2].xyz);
    let clip = vec4(position.xy * skin.zoom * skin.cell.xy + skin.cell.zw, 0.5 + position.z / 16.0, 1.0);
    return Fragment(clip, position, mat3x3(x, y, z) * in.normal, in.uv, in.color, dot(cross(x, y), z));
}

@fragment
fn fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let color = in.color * textureSample(picture, picture_sampler, in.uv);
    let flat = cross(dpdx(in.position), dpdy(in.position));
    let faces_us = is_front == (in.hand >= 0.0);
    let is_outside = any(abs(in.position.xy * skin.zoom) > vec2(1.0));
    if is_outside || color.a < skin.cutoff || (!faces_us && skin.is_two_sided == 0u) {
        discard;
    }
    let rounded = select(-in.normal, in.normal, faces_us);
    let normal = normalize(select(select(-flat, flat, flat.z > 0.0), rounded, dot(rounded, rounded) > 0.01));
    // From the upper left, as pixel art is lit, and wrapped so that the far side keeps its shape.
    let sun = 0.5 + 0.5 * dot(normal, normalize(vec3(-0.5, 0.65, 0.57)));
    let light = mix(vec3(0.20, 0.19, 0.28), vec3(1.2, 1.16, 1.08), sun * sun);
    return vec4(color.rgb * light + skin.glow, 1.0);
}
