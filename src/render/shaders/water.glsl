// The engine's water. It gives the light that the surface adds, and the share of what lies behind that gets through.
#include "vertex.glsl"
#include "daylight.glsl"
#ifdef BANKS
#include "water_banks.glsl"
#endif
#ifdef VOLUME_FOG
#include "volume_fog.glsl"
uniform vec4 u_volume_fog[3];  // Its surface, its range, and its colour.
VARYING vec2 v_fog_ray;
#endif

VARYING float v_depth;

#ifdef VERTEX
void main() {
  v_depth = a_depth;
  emit_vertex(fetch_vertex());
#ifdef BANKS
  v_bank = find_bank(to_world(a_position));
#endif
#ifdef VOLUME_FOG
  v_fog_ray = volume_fog_ray(fetch_vertex(), u_volume_fog[0], u_volume_fog[1].xy);
#endif
}
#else
#include "water_waves.glsl"

#ifdef DUAL_SOURCE
layout(location = 0, index = 1) out vec4 out_transmittance;
#else
uniform float u_is_filter;  // It is drawn twice: to multiply what lies behind, and to add its own light.
#endif
uniform vec4 u_color;       // w: the brightness of the room.
uniform vec4 u_absorption;  // w: the depth to assume where none is known.
uniform vec4 u_own_look[2];  // The glow and the tint that its author gave it.
uniform vec4 u_sea[2];  // The map as a rounded rectangle: middle, inner half size; 1 / radius, the sea's level.
uniform vec4 u_look;        // Reflection, highlights, roughness, detail.
uniform vec4 u_scale;       // One pixel in texture coordinates; the world's units in a Quake unit, and the inverse.
uniform vec4 u_levels;      // The heights that shores and actors are mirrored in; contact; 1 for a sea.
uniform vec4 u_room[3];     // The probe, and the corners of the box that it is projected on.
uniform vec4 u_lights[12];  // For each: position and 1 / range^2, colour, then normal and 1 for a point.
uniform vec4 u_pool;        // The light mask's corner, and 1 / its size.
uniform sampler2D u_environment, u_light_mask, u_depth, u_refraction, u_shores, u_actors;

vec3 environment(vec3 direction) {
#ifdef ROOM
  vec3 wall = mix(u_room[1].xyz, u_room[2].xyz, step(0.0, direction));
  vec3 reach = abs(wall - v_position) / (abs(direction) + 1e-5);
  direction = normalize(v_position + direction * min(min(reach.x, reach.y), reach.z) - u_room[0].xyz);
#endif
  return textureLod(u_environment, direction.xy * inversesqrt(direction.z * 8.0 + 8.004) + 0.5, 0.0).rgb;
}

// Near exp(-absorbed), and several times cheaper in software.
vec3 surviving(vec3 absorbed) {
  vec3 share = max(1.0 - absorbed * 0.115, 0.0);
  share *= share;
  share *= share;
  return share * share;
}

// A GGX lobe that peaks at 1.
float lobe(vec3 normal, vec3 to_light, vec3 view, float width) {
  vec3 halfway = to_light + view;
  float facing = max(dot(normal, halfway), 0.0);
  float squared = dot(halfway, halfway);
  float shape = width * squared / (facing * facing * (width - 1.0) + squared + 1e-9);
  return shape * shape;
}

vec3 highlights(vec3 normal, vec3 view, float sun) {
  float width = u_look.z * u_look.z;
  width *= width;
  vec3 sum = vec3(0.0);
#ifdef OUTDOORS
  sum = (u_sun_light.rgb + 0.25 * u_sun_light.r) * (sun * (2.4 * lobe(normal, u_to_sun.xyz, view, width * 0.3) +
                                                          0.12 * lobe(normal, u_to_sun.xyz, view, width * 8.0)));
#endif
#if LIGHTS > 0
  vec4 reached = textureLod(u_light_mask, (v_position.xy - u_pool.xy) * u_pool.zw, 0.0);
  for (int i = 0; i < LIGHTS; ++i) {
    vec3 to_light = u_lights[3 * i].xyz - v_position;
    float squared = dot(to_light, to_light);
    to_light *= inversesqrt(squared);
    float shone = reached[i] * (u_lights[3 * i + 2].w + max(-dot(to_light, u_lights[3 * i + 2].xyz), 0.0));
    sum += u_lights[3 * i + 1].rgb * (shone * (1.5 * lobe(normal, to_light, view, width * 1.4) + 0.18 * lobe(normal, to_light, view, width * 22.0)) / (1.0 + squared * u_lights[3 * i].w));
  }
#endif
  return sum * u_look.y;
}

// From the surface to what is drawn behind it at this place of the picture, along the view, in Quake units.
float thickness_at(vec2 screen, vec3 view) {
  float depth = textureLod(u_depth, screen, 0.0).r;
  vec4 offset = u_offset_from_clip * vec4(vec3(screen, depth) * 2.0 - 1.0, 1.0);
  return depth < 1.0 ? dot(v_position - u_eye.xyz - offset.xyz / offset.w, view) * u_scale.w : 1e5;
}

void main() {
  vec2 screen = gl_FragCoord.xy * u_scale.xy;
  vec3 view = u_eye.xyz - v_position;
  float range = length(view);
  view = u_eye.w > 0.5 ? -u_forward.xyz : view / range;
  range *= u_scale.w;
#ifdef LEVEL
  vec3 plain = vec3(0.0, 0.0, view.z < 0.0 ? -1.0 : 1.0);
#else
  vec3 plain = normalize(v_normal);
  plain *= dot(plain, view) < 0.0 ? -1.0 : 1.0;
#endif
  float steepness = dot(plain, view);

  vec2 at = (v_position.xy + v_position.z * (1.0 - abs(plain.z))) * u_scale.w;
  vec2 spread = fwidth(at);
  float fine = u_look.w * (1.0 - smoothstep(192.0, 768.0, range)) * (0.25 + 0.75 * smoothstep(0.02, 0.3, steepness));
  Waves surface = waves(at, max(spread.x, spread.y), fine, 0.4 + 0.6 * smoothstep(0.03, 0.4, steepness));
#ifdef RIPPLES
  vec2 rippled = ripple_slope(v_position, u_scale.z);
#else
  const vec2 rippled = vec2(0.0);
#endif
  vec2 slope = surface.slope + rippled;
  vec3 normal = normalize(plain - vec3(slope, 0.0));
  // How far the waves push a picture about, on the screen.
  vec2 sway = vec2(dot(slope, -u_left.xy), dot(slope, u_forward.xy + u_up.xy));

  // What the water holds.
  float thickness = u_absorption.w / max(steepness, 0.12);
#ifdef MESH_DEPTHS
  thickness = max(v_depth, 0.0) * u_scale.w / max(steepness, 0.03);
#endif
#ifdef DEPTH
  thickness = max(thickness_at(screen, view), 0.0);
#endif
  float plain_thickness = thickness;
#ifdef REFRACTION
  vec2 margin = min(screen, 1.0 - screen);
  vec2 bent = screen + clamp(sway * (min(thickness, 90.0) * 0.42 / (range + 40.0)), -0.04, 0.04) *
                           smoothstep(0.0, 0.05, min(margin.x, margin.y));
  float bent_thickness = thickness_at(bent, view);
  // What stands in front of the water must not be smeared into it.
  float refracted = smoothstep(1.0, 10.0, min(bent_thickness, thickness));
  thickness = mix(thickness, bent_thickness, refracted);
#endif
  float depth = thickness * steepness;
  // Light bends down on entering, so its way is far shorter than the view's at a grazing angle.
  float way = depth * (1.0 + inversesqrt(0.44 + 0.56 * steepness * steepness));
#ifdef SUBMERGED
  way = 14.0 + 0.02 * min(thickness, 600.0);
#endif
#ifndef OUTDOORS
  way *= 0.6;  // Rooms are dim enough already.
#elif !defined(SUBMERGED)
  float offshore = smoothstep(0.62, 1.05, length(max(abs(v_position.xy - u_sea[0].xy) - u_sea[0].zw, 0.0)) * u_sea[1].x);
  offshore *= step(abs(v_position.z - u_sea[1].y) * u_scale.w, 4.0) * smoothstep(4.0, 90.0, depth);
  way *= 1.0 + offshore * (1.5 + offshore * offshore * 14.0);
#endif
  vec3 transmittance = surviving(u_absorption.rgb * way);
  float sun = sun_visibility();
#ifdef OUTDOORS
  vec3 light = u_sky_light.rgb * 1.15 + u_sun_light.rgb * (max(dot(normal, u_to_sun.xyz), 0.0) * (0.4 + 0.6 * sun));
#else
  vec3 light = vec3(u_color.w);
#endif
  vec3 color = u_color.rgb * light * (1.0 - transmittance * transmittance) * (1.0 - 0.6 * transmittance.g);
#ifndef OUTDOORS
  // A shallow pool keeps most of the light that its author gave it, and a deep one all.
  color = max(color, u_own_look[0].rgb * (1.2 - 0.5 * transmittance.g));
  color *= 1.0 + clamp(dot(slope, view.xy) * 3.5, -0.45, 0.6);  // The faces of waves that look at the eye are clearer.
  vec3 hue = u_color.rgb / max(max(u_color.r, u_color.g), max(u_color.b, 1e-3));
#endif
  float edge = 1.0;
#if defined(DEPTH) || defined(MESH_DEPTHS)
  edge = smoothstep(0.0, 1.5, plain_thickness * steepness);
#endif
#ifndef OUTDOORS
  transmittance *= mix(vec3(1.0), u_own_look[1].rgb, edge);
#endif
#if defined(DEPTH) && !defined(SUBMERGED)
  float contact = 1.0 - 0.25 * u_levels.z * (1.0 - smoothstep(0.0, 4.0, plain_thickness));
  transmittance *= contact;
  color *= contact;
#endif
#if defined(DEPTH) && defined(OUTDOORS) && !defined(SUBMERGED)
  // The waves focus sunlight into a net on the bed, and break into froth on the shore.
  vec2 bed = at - view.xy * min(thickness, 400.0) + slope * 30.0;
  float sharp = sun * smoothstep(0.0, 14.0, depth) * clamp(1.3 - max(spread.x, spread.y) * 0.3, 0.0, 1.0);
  color += transmittance * u_sun_light.rgb * (caustic_net(bed, 1.0) * 0.13 * sharp);
  float shore = plain_thickness * steepness;
  float surf = 0.5 + 0.5 * sin(shore * 0.55 + u_fog.z * 1.3 + surface.froth * 9.0);
  float froth = smoothstep(0.42, 0.8, surface.froth + 0.2 * surf + 0.12 - shore * 0.034) * edge * mix(0.3, 0.62, u_levels.w);
#else
  float froth = 0.0;
#endif
#if defined(DEPTH) && !defined(OUTDOORS)
  float net = max(1.0 - abs(surface.crest - 0.5) * 16.0, 0.0);
  color += transmittance * (u_color.rgb + 0.12) * (net * net * 0.3 * u_color.w * edge * min(fine * 2.0, 1.0));
#endif
#ifdef REFRACTION
  vec3 behind = textureLod(u_refraction, bent, 0.0).rgb;
  color += behind * transmittance * refracted;
  transmittance *= 1.0 - refracted;
#endif

  // What it mirrors.
  vec3 mirrored = reflect(-view, normal);
  mirrored -= plain * (2.0 * min(dot(mirrored, plain), 0.0));
  float glancing = 1.0 - clamp(dot(normal, view), 0.0, 1.0);
#ifdef OUTDOORS
  // Far waves show only the faces that lean towards the eye, which mirror higher sky and less of it.
  float choppy = smoothstep(0.0, 6000.0, range) * glancing * glancing;
  mirrored = normalize(mirrored + plain * (0.1 * choppy));
  glancing *= 1.0 - 0.12 * choppy;
  float fresnel = 0.045 + 0.955 * glancing * glancing * glancing * glancing;
#else
  float fresnel = 0.09 + 0.91 * glancing * glancing * glancing;
#endif
  vec3 reflection = environment(mirrored);
  float shaded = 1.0;
  float figure = 0.0;  // How much of the reflection is an actor.
#ifdef BANKS
  vec3 sky = reflection;
  reflection = with_bank(sky, mirrored);
#endif
#ifdef SHORES
  vec4 shores = textureLod(u_shores, screen + clamp(sway * vec2(0.05, 0.16) * (0.35 + steepness), -0.05, 0.05), 0.0);
  float in_mirror = 1.0 - smoothstep(4.0, 24.0, abs(v_position.z - u_levels.x) * u_scale.w);
  shores *= in_mirror;
#ifdef BANKS
  reflection = mix(reflection, sky, in_mirror);
#endif
  reflection = reflection * (1.0 - shores.a) + shores.rgb;
  shaded = 1.0 - shores.a;
#endif
#ifdef ACTORS
  vec4 actors = textureLod(u_actors, screen + sway * 0.07, 0.0) * (1.0 - smoothstep(140.0, 240.0, range)) *
                step(abs(v_position.z - u_levels.y) * u_scale.w, 4.0);
  reflection = reflection * (1.0 - actors.a) + actors.rgb * (0.5 + 0.6 * u_color.w);
  figure = actors.a;
  fresnel = max(fresnel, 0.48 * figure);
#endif
#ifdef SUBMERGED
  // From below, all but a window overhead is a mirror of the depths.
  float leaning = dot(slope, view.xy) * 3.0;
  fresnel = 0.05 + 0.7 * smoothstep(0.3, 0.6, glancing + leaning);
  reflection = mix((u_color.rgb + 0.1) * light * max(1.8 - leaning * 2.5, 1.0), reflection, 0.15);
#endif
  fresnel = min(fresnel * u_look.x, 0.95) * edge;
  float sheen = max(dot(slope, vec2(0.6, 0.45)) + 0.02, 0.0) * 0.3 + dot(rippled, rippled) * 0.5;
  vec3 sheen_color = 0.5 * u_color.rgb + 0.3;
#ifndef OUTDOORS
  sheen_color = 0.9 * hue + 0.25;
#endif
  // A room is often darker than its pool, which must not go dark with it: there the reflection hides less than it adds.
#if defined(OUTDOORS) || defined(SUBMERGED)
  float hidden = fresnel;
  vec3 glinting = normal;
#else
  float hidden = fresnel * mix(0.25 + 0.55 * fresnel, 1.0, max(figure, min(2.0 * reflection.g, 1.0)));
  reflection *= 1.0 - 0.35 * smoothstep(0.3, 0.8, reflection.g);  // Nor may a bright sky bleach it.
  reflection *= mix(vec3(1.0), hue, 0.45 * (1.0 - figure));
  // Lamps hang high, so it takes the steepest of the small waves to throw their light at the eye.
  vec3 glinting = normalize(plain - vec3(slope * 2.6, 0.0));
#endif
  color = color * (1.0 - hidden) + reflection * fresnel +
          (highlights(glinting, view, sun) * shaded + sheen_color * light * sheen) * edge;
  transmittance *= 1.0 - hidden;
  color = mix(color, light * 0.92, froth);
  transmittance *= 1.0 - froth;
#ifdef OUTDOORS
  float hazed = haze();
  color = mix(min(color, 1.0), u_fog_color.rgb * (1.0 - transmittance), hazed);
#endif
#ifdef VOLUME_FOG
  color = mix(color, u_volume_fog[2].rgb * (1.0 - transmittance), volume_fog(v_fog_ray));
#endif

#if DEBUG > 0
  transmittance = vec3(0.0);
#endif
#if DEBUG == 1
  color = 1.0 - surviving(u_absorption.rgb * way);
#elif DEBUG == 2
  color = 0.5 + 0.5 * cos(floor(min(plain_thickness, 1024.0) / 16.0) * 0.9 + vec3(0.0, 2.1, 4.2));
#elif DEBUG == 3
  color = reflection;
#elif DEBUG == 4 && defined(ROOM)
  color = environment(reflect(-view, plain));
#elif DEBUG == 4
  color = vec3(1.0, 0.0, 0.0);
#elif DEBUG == 5
  color = vec3(0.5 + rippled, 0.5);
#elif DEBUG == 6 && defined(REFRACTION)
  color = textureLod(u_refraction, screen, 0.0).rgb;
#elif DEBUG == 6
  color = vec3(0.8, 0.0, 0.0);
#endif
#ifdef DUAL_SOURCE
  out_color = vec4(color, 1.0);
  out_transmittance = vec4(transmittance, 1.0);
#else
  out_color = vec4(mix(color, transmittance, u_is_filter), 1.0);
#endif
}
#endif
