#include "exchange/export_region.h"
#include "exchange/export_scene.h"
#include "exchange/shading.h"
#include "exchange/vertex_light.h"
#include "image/decode.h"
#include "orogen/value.h"
#include "support/support.h"

namespace orogen {
namespace {

using test::HasSubstr;

TextureRef swatch(Rgba left, Rgba right, int columns = 1) {
  Image image(2, 1, left);
  image.at(1, 0) = right;
  return make_texture({.image = std::move(image), .wrap_u = Wrap::clamp, .columns = columns});
}
TextureRef swatch(Rgba color) { return swatch(color, color); }

// 64 units a side, at height 32; u runs east over 0..1 in both sets.
Instance square_of(Material material, Role role = Role::ground) {
  const std::vector<Vec2> uv{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  Mesh mesh{.positions = {{0, 0, 32}, {64, 0, 32}, {64, 64, 32}, {0, 64, 32}},
            .uv_sets = {uv, uv},
            .indices = {0, 1, 2, 0, 2, 3}};
  return {make_model("square", std::move(mesh), {{std::make_shared<const Material>(std::move(material)), {0, 6}}}),
          Mat4(1), role};
}

ExportedRegion exported(const Region& region, const RegionSettings& settings = {}) {
  Flattener flattener;
  return export_region(region, "ground", settings, flattener);
}

Image color_of(const FlatMesh& mesh) { return decode_image(mesh.material->color->bytes, "color"); }

constexpr Rgba red{200, 0, 0, 255};
constexpr Rgba blue{0, 0, 200, 255};

TEST(Export, BakesSplatsByTheirWeights) {
  const Splat splat{{{swatch(red)}, {swatch(blue)}}, swatch({0, 0, 0, 255}, {255, 0, 0, 255})};
  const Image baked = color_of(exported({{square_of({"hill", splat})}}).ground.at(0));
  EXPECT_EQ(baked.at(0, 0), red);
  EXPECT_EQ(baked.at(baked.width - 1, baked.height - 1), blue);
}

TEST(Export, AnAtlasOverlayAddsPaintButNoFaces) {
  const Stage base{.frames = {swatch(red, red, 2)}};
  const Stage overlay{.frames = {swatch(Rgba(0), blue, 2)}, .blend = blend_alpha};
  const ExportedRegion region =
      exported({{square_of({"over", Stages{{overlay}}, sort_decal}), square_of({"base", Stages{{base}}})}});
  ASSERT_EQ(region.ground.size(), 1U);
  EXPECT_EQ(region.ground[0].indices.size(), 6U);
  const Image baked = color_of(region.ground[0]);
  EXPECT_EQ(baked.at(baked.width / 2 - 2, 5), red);
  EXPECT_EQ(baked.at(baked.width / 2 + 2, 5), blue);
}

TEST(Export, ATallAtlasIsSampledAsFinelyAsASquareOne) {
  Image image(8, 128, red);
  image.at(0, 0) = blue;
  const TextureRef atlas = make_texture({.image = std::move(image), .rows = 16});
  MipLevels levels;
  const Vec2 first_texel(0.5F / 8, 0.5F / 128);
  constexpr float one_texel = 1.0F / 32;
  EXPECT_EQ(to_rgba(levels.lookup(atlas, one_texel).at(first_texel)), blue);
  EXPECT_NE(to_rgba(levels.lookup(atlas, 2 * one_texel).at(first_texel)), blue);
}

TEST(Export, AFringeEndsWhereTheShareOfItsCornersPassesTheThreshold) {
  const Fringe fringe{.softness = 0.01F};
  const auto covering = [&](uint8_t corners, Material material) {
    Instance square = square_of(std::move(material));
    Mesh mesh = square.model->mesh;
    mesh.uv_sets[0] = {{0.001F, 0.999F}, {0.999F, 0.999F}, {0.999F, 0.001F}, {0.001F, 0.001F}};
    mesh.colors.assign(4, {255, 255, 255, corners});
    square.model = make_model("square", std::move(mesh), square.model->parts);
    return square;
  };
  const Stage base{.frames = {swatch({200, 0, 0, 64})}, .fringe = fringe};
  const Stage overlay{.frames = {swatch({0, 0, 200, 64})}, .blend = blend_alpha, .fringe = fringe};
  const ExportedRegion region = exported(
      {{covering(Fringe::top_right, {"over", Stages{{overlay}}, sort_decal}), covering(15, {"base", Stages{{base}}})}});
  const Image baked = color_of(region.ground.at(0));
  ASSERT_EQ(baked.width, 64);
  // A quarter: in the middle, and a quarter of the way along the top.
  EXPECT_EQ(baked.at(35, 29), blue);
  EXPECT_EQ(baked.at(29, 35), red);
  EXPECT_EQ(baked.at(19, 0), blue);
  EXPECT_EQ(baked.at(13, 0), red);
}

TEST(Export, FlattensStagesAndKeepsTheLightmapApart) {
  const TextureRef lightmap = make_texture({.image = Image(2, 1, Rgba(40)), .holds_light = true});
  const Stage light{.frames = {lightmap}, .coords = {.uv_set = 1}};
  const Stage paint{.frames = {swatch(red)}, .blend = blend_multiply};
  const Stage glow{.frames = {swatch(Rgba(0), blue)}, .blend = blend_add};
  const Stage grate{.frames = {swatch(Rgba(0), red)}, .alpha_test = {AlphaTest::Kind::at_least}};
  const ExportedRegion region =
      exported({{square_of({"wall", Stages{{light, paint, glow}}}), square_of({"flame", Stages{{glow}}}),
                 square_of({"grate", Stages{{grate}}})}});
  EXPECT_THAT(color_of(region.solid.at(0)).pixels, testing::ElementsAre(red, Rgba(200, 0, 200, 255)));
  EXPECT_EQ(decode_image(region.solid[0].material->lightmap->bytes, "light").pixels[0].r, 40);
  EXPECT_EQ(region.solid[0].vertices[2].light_uv, Vec2(1, 1));
  EXPECT_EQ(region.solid.at(1).material->alpha, FlatMaterial::Alpha::blended);
  EXPECT_EQ(color_of(region.solid[1]).pixels[1], Rgba(0, 0, 255, 200));
  EXPECT_EQ(region.solid.at(2).material->alpha, FlatMaterial::Alpha::cut_out);
}

TEST(Export, ARegionCutsFacesExactlyAndLeavesThemWelded) {
  const FlatMesh mesh =
      exported({{square_of({"wall", Stages{{Stage()}}})}}, {Box{{16, -5, 0}, {48, 100, 0}}}).solid.at(0);
  EXPECT_EQ(mesh.vertices.size(), 6U);
  for (const FlatVertex& vertex : mesh.vertices) {
    EXPECT_THAT(vertex.position.x, testing::AnyOf(16, 48));
    EXPECT_EQ(vertex.uv.x, vertex.position.x / 64);
  }
}

TEST(Export, FilesAreInMetresWithYUpAndWaterApart) {
  const test::ScratchFolder folder;
  Report report;
  const Material sea{.name = "sea", .shading = Stages{{Stage()}}, .liquid = Liquid()};
  const Material odd{"../a b\nf 9 9 9", Stages{{Stage()}}};
  const SceneRef scene =
      make_scene({.units_per_metre = 32}, {{square_of(odd), square_of(sea), square_of(odd, Role::prop)}});
  EXPECT_EQ(export_scene(*scene, folder / "my map.obj", {}, report).triangles, 4U);
  EXPECT_THAT(read_text_file(folder / "my map.obj"),
              testing::AllOf(HasSubstr("v 2 1 -2\n"), HasSubstr("o water\n"), HasSubstr("mtllib my_map.mtl")));
  EXPECT_TRUE(std::filesystem::exists(folder / "my_map_textures/___a_b_f_9_9_9.png"));

  export_scene(*scene, folder / "a.glb", {.z_scale = 3}, report);
  const Bytes bytes = read_file(folder / "a.glb");
  Reader file(bytes, "a.glb");
  EXPECT_EQ(file.at(8, 4).u32(), bytes.size());
  const Value gltf = Value::from_json(file.at(20, file.size() - 20).tag(file.at(12, 4).u32()), "a.glb");
  EXPECT_EQ(gltf["nodes"][1]["name"].text(), "water");
  EXPECT_EQ(gltf["accessors"][size_t{0}]["min"], Value::array({0.0, 3.0, -2.0}));
  EXPECT_THAT(test::error_of([&] { export_scene(*scene, folder / "b.glb", {.region = Area{70, 0, 80, 9}}, report); }),
              HasSubstr("nothing to export"));
}

TEST(Export, ObjectsShareAMeshAndTheirCopiesAreDropped) {
  const test::ScratchFolder folder;
  Report report;
  const Material plain{"plain", Stages{{Stage()}}};
  Instance first = square_of(plain, Role::prop);
  first.is_object = true;
  Instance second = first;
  second.transform[3] = {32, 64, 96, 1};
  const SceneRef scene = make_scene({.units_per_metre = 32}, {{square_of(plain), first, second, second}});
  const auto contents = [&](const ShapeOptions& options) {
    export_scene(*scene, folder / "a.glb", options, report);
    const Bytes bytes = read_file(folder / "a.glb");
    const Reader file(bytes, "a.glb");
    return Value::from_json(file.at(20, file.size() - 20).tag(file.at(12, 4).u32()), "a.glb");
  };
  const Value gltf = contents({});
  EXPECT_EQ(gltf["meshes"].items().size(), 2U);
  ASSERT_EQ(gltf["nodes"].items().size(), 4U);  // With the camera.
  EXPECT_EQ(gltf["nodes"][2]["translation"], Value::array({1.0, 3.0, -2.0}));
  EXPECT_EQ(contents({.objects = false})["nodes"].items().size(), 2U);
}

Value description_of(const SceneRef& scene) {
  const test::ScratchFolder folder;
  Report report;
  export_scene(*scene, folder / "a.glb", {}, report);
  const Bytes bytes = read_file(folder / "a.glb");
  Reader file(bytes, "a.glb");
  return Value::from_json(file.at(20, file.size() - 20).tag(file.at(12, 4).u32()), "a.glb");
}

TEST(Export, AGlbHoldsCameraSunPlacesAndSharedTrees) {
  Region region{{square_of({"ground", Stages{{Stage()}}})}};
  Instance tree = square_of({"tree", Stages{{Stage()}}}, Role::prop);
  for (const float x : {32.0F, 64.0F}) {
    tree.transform[3].x = x;
    region.instances.push_back(tree);
  }
  const Value gltf = description_of(make_scene(
      {.default_camera = {{32, 64, 96}, 90}, .places = {{"Old Town", {0, 32, 0}}}, .daylight = Daylight()}, region));
  const auto node = [&](std::string_view name) {
    const auto& nodes = gltf["nodes"].items();
    const auto found = std::ranges::find(nodes, name, [](const Value& one) { return one["name"].text(); });
    return found == nodes.end() ? Value() : *found;
  };
  EXPECT_EQ(gltf["meshes"].items().size(), 2U);
  EXPECT_EQ(node("square.2")["translation"], Value::array({2.0, 0.0, 0.0}));
  EXPECT_EQ(node("camera")["translation"], Value::array({1.0, 3.0, -2.0}));
  EXPECT_EQ(node("camera")["rotation"], Value::array({0.0, 0.0, 0.0, 1.0}));  // North is -Z.
  EXPECT_EQ(node("Old Town")["translation"], Value::array({0.0, 0.0, -1.0}));
  EXPECT_FALSE(node("sun")["extensions"]["KHR_lights_punctual"].is_null());
  EXPECT_TRUE(gltf["materials"][size_t{0}]["extensions"].is_null());
}

TEST(Export, BakedLightGoesIntoTheVerticesOfUnlitMaterials) {
  Image spot(3, 3, Rgba(20));
  spot.at(1, 1) = Rgba(220);
  const Stage light{.frames = {make_texture({.image = spot, .holds_light = true})}, .coords = {.uv_set = 1}};
  const Region region{{square_of({"wall", Stages{{light, {.frames = {swatch(red)}, .blend = blend_multiply}}}})}};
  FlatMesh mesh = exported(region).solid.at(0);
  light_vertices(std::array{&mesh}, 32);
  EXPECT_EQ(std::ranges::find(mesh.vertices, Vec3(32), &FlatVertex::position)->color, Rgba(220, 220, 220, 255));
  EXPECT_EQ(std::ranges::find(mesh.vertices, Vec3(0, 0, 32), &FlatVertex::position)->color, Rgba(20, 20, 20, 255));
  const Value gltf = description_of(make_scene({}, region));
  EXPECT_EQ(gltf["materials"][size_t{0}]["extensions"].members().at(0).first, "KHR_materials_unlit");
  EXPECT_FALSE(gltf["meshes"][size_t{0}]["primitives"][size_t{0}]["attributes"]["COLOR_0"].is_null());
}

}  // namespace
}  // namespace orogen
