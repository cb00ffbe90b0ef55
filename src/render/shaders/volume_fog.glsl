// Fog that fills a volume; see VolumeFog in scene/material.h. It follows vertex.glsl.
#ifdef VERTEX
// Depth along the view over the fog's distance, and the share of the ray that lies in the fog.
// `range` holds the distance that stays clear, and 1 / the rest.
vec2 volume_fog_ray(Vertex v, vec4 surface, vec2 range) {
  vec3 world = to_world(v.position);
  float under = dot(surface.xyz, world) + surface.w;
  float eye_under = dot(surface.xyz, u_eye.xyz) + surface.w;
  float share = eye_under < 0.0 ? (under < 1.0 ? 0.0 : under / (under - eye_under)) : (under < 0.0 ? 0.0 : 1.0);
  // A plan has no eye to be far from, so it shows the fog as deep as it lies over each point.
  if (u_eye.w > 0.5) return vec2(surface.xyz == vec3(0.0) ? 0.0 : under * range.y, 1.0);
  return vec2((dot(world - u_eye.xyz, u_forward.xyz) - range.x) * range.y, share);
}
float fog_at_vertex(vec2 ray) { return sqrt(clamp(ray.x * ray.y, 0.0, 1.0)); }
#else
// sqrt(ray.x * ray.y) as Quake 3 has it: filtered from a table with 32 steps to the full distance and 30 to the share.
float volume_fog(vec2 ray) {
  vec2 at = vec2(clamp(ray.x * 32.0, 0.0, 255.0), ray.y * 30.0 + 0.5);
  vec2 low = floor(at);
  vec2 depths = (low.x + vec2(0.0, 1.0)) / 32.0;
  vec2 shares = clamp((low.y + vec2(-0.5, 0.5)) / 30.0, 0.0, 1.0);
  vec4 entries = sqrt(floor(min(depths.xyxy * shares.xxyy, 1.0) * 255.0) / 255.0);
  vec2 rows = mix(entries.xz, entries.yw, at.x - low.x);
  return mix(rows.x, rows.y, at.y - low.y);
}
#endif
