// The colour of the open sky in a direction. It meets the fog colour at the horizon, so that land fades into it.
uniform sampler2D u_clouds;  // Their density, in red.

vec3 clear_sky(vec3 direction) {
  float height = max(direction.z, 0.0);
  float low = 1.0 - height;
  low *= low;
  vec3 color = mix(u_zenith_color.rgb, u_fog_color.rgb, low * low * (0.55 + 0.45 * low * low));
  float sunward = max(dot(direction, u_to_sun.xyz), 0.0);
  float glow = sunward * sunward;
  glow *= glow;
  return color + u_sun_light.rgb * ((glow * 0.16 + pow(sunward, 90.0) * 0.35) * min(height * 8.0, 1.0));
}

vec3 cloudy_sky(vec3 direction) {
  float height = max(direction.z, 0.0);
  // The layer bends down like a dome, which keeps far clouds from turning into stripes.
  vec2 at = direction.xy / (height + 0.16) * 0.13 + u_fog.z * vec2(0.0009, 0.0004);
  float density = textureLod(u_clouds, at, 0.0).r;
  float sunward = textureLod(u_clouds, at + u_to_sun.xy * 0.012, 0.0).r;
  float edge = 0.78 - u_zenith_color.w * 0.56;
  float cover = smoothstep(edge, edge + 0.2, density) * smoothstep(0.01, 0.2, height);
  float lit = clamp(0.72 + (density - sunward) * 3.2 - (density - edge) * 0.9, 0.0, 1.0);
  vec3 cloud = mix(u_fog_color.rgb * 0.84, u_sky_light.rgb * 0.72 + u_sun_light.rgb * 0.95, lit);
  return mix(clear_sky(direction), min(cloud, 1.0), cover * 0.92);
}
