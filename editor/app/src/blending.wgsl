// Draws egui's meshes as premultiplied sRGB numbers. The bindings are those of bevy_egui's pipeline.

#import bevy_render::color_operations::linear_to_srgb

struct ToClip {
    scale: vec2<f32>,
    shift: vec2<f32>,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) tint: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@group(0) @binding(0) var<uniform> to_clip: ToClip;

#ifdef BINDLESS
struct Slot {
    index: u32,
}

var<immediate> slot: Slot;
@group(1) @binding(0) var pictures: binding_array<texture_2d<f32>>;
@group(1) @binding(1) var samplers: binding_array<sampler>;
#else
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;
#endif

@vertex
fn vs_main(@location(0) at: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) tint: vec4<f32>) -> Corner {
    return Corner(vec4(at * to_clip.scale + to_clip.shift, 0.0, 1.0), tint, uv);
}

@fragment
fn fs_main(corner: Corner) -> @location(0) vec4<f32> {
#ifdef BINDLESS
    let texel = textureSample(pictures[slot.index], samplers[slot.index], corner.uv);
#else
    let texel = textureSample(picture, picture_sampler, corner.uv);
#endif
    // Sampling has taken the texel to linear light.
    return vec4(linear_to_srgb(texel.rgb), texel.a) * corner.tint;
}
