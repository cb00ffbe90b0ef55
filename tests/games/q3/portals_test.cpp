#include "games/q3/scene/build_portals.h"
#include "support/support.h"

namespace orogen::q3 {
namespace {

// A wall at x = 100, seen from the west.
std::optional<Portal> portal_with(const std::string& entities) {
  Report report;
  return portal_for(parse_entities(entities, "a", report), {{100, -32, 0}, {100, 32, 64}}, {-1, 0, 0, 100});
}

glm::ivec3 seen_as(const Portal& portal, const Vec3& point, double seconds = 0) {
  return glm::round(Vec3(portal.remote_from_world(seconds) * Vec4(point, 1)));
}

std::string with_camera(const std::string& keys) {
  return R"({ "classname" "misc_portal_surface" "origin" "90 0 32" "target" "eye" }
            { "classname" "misc_portal_camera" "targetname" "eye" "origin" "1000 1000 0" )" +
         keys + "}";
}

TEST(Portals, AnEntityWithNoTargetMakesAMirrorIfItIsNear) {
  const Portal mirror = portal_with(R"({ "classname" "misc_portal_surface" "origin" "40 0 32" })").value();
  EXPECT_EQ(seen_as(mirror, {130, 5, 7}), glm::ivec3(70, 5, 7));
  EXPECT_FALSE(portal_with(R"({ "classname" "misc_portal_surface" "origin" "30 0 32" })"));
  EXPECT_FALSE(portal_with(R"({ "classname" "misc_portal_surface" "origin" "90 0 32" "target" "none" })"));
}

TEST(Portals, WhatLiesBehindOneIsWhatItsCameraFaces) {
  const Portal portal = portal_with(with_camera(R"("angle" "180" "spawnflags" "4")")).value();
  EXPECT_EQ(seen_as(portal, {150, 0, 32}), glm::ivec3(950, 1000, 0));
  EXPECT_EQ(portal.seen_from, Vec3(1000, 1000, 0));
  // As in the engine, this one is upside down until the mapper rolls it.
  EXPECT_EQ(seen_as(portal, {100, 0, 42}), glm::ivec3(1000, 1000, -10));
  const Portal rolled = portal_with(with_camera(R"("angle" "180" "spawnflags" "4" "roll" "180")")).value();
  EXPECT_EQ(seen_as(rolled, {100, 0, 42}), glm::ivec3(1000, 1000, 10));
  const Portal spinning = portal_with(with_camera(R"("angle" "180" "spawnflags" "1")")).value();
  EXPECT_EQ(seen_as(spinning, {100, 0, 42}, 180.0 / 25), glm::ivec3(1000, 1000, 10));
}

TEST(Portals, ACameraLooksOnlyWhereTheProtocolCanSay) {
  EXPECT_EQ(transmitted_direction({0.99F, 0.1F, -0.05F}), Vec3(1, 0, 0));
  EXPECT_NEAR(transmitted_direction({-0.3F, 0, 0.95F}).x, -0.29524, 1e-5);
}

}  // namespace
}  // namespace orogen::q3
