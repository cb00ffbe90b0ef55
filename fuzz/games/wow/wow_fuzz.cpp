#include "games/wow/formats/liquid_tables.h"
#include "games/wow/formats/map_tables.h"
#include "games/wow/formats/wdl.h"
#include "games/wow/formats/wdt.h"
#include "games/wow/formats/wmo.h"
#include "games/wow/map.h"
#include "games/wow/patch/registration.h"
#include "games/wow/sample_models.h"
#include "games/wow/sample_tables.h"
#include "games/wow/sample_tiles.h"
#include "games/wow/scene/prop_models.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// A whole tile is too large to mutate well, so most inputs are one chunk and its liquids, set into a sound tile.
wow::TileFiles tile_around(ByteView bytes) {
  static const wow::TileFiles sound = wow::samples::tile_files();
  static const size_t first_chunk = wow::Sections(Reader(sound.root.bytes, "")).offsets_of("MCNK")[0];
  wow::TileFiles files = sound;
  files.root.bytes.insert(files.root.bytes.begin() + static_cast<ptrdiff_t>(first_chunk), bytes.begin(), bytes.end());
  return files;
}

void use_tile(wow::TileFiles files) {
  const wow::Tile tile = wow::read_adt(files);
  (void)tile.texture_at(wow::footing_at({3, 3}));
  (void)wow::horizon_of(tile);
  // Building and patching cost as much as a hundred reads, so only some inputs get that far.
  if (files.root.bytes.size() % 64 != 0) return;
  Vfs data;
  data.mount(memory_archive("a.mpq", {{"World/Maps/a/a.wdt", wow::write_wdt({0, {wow::samples::home}})},
                                      {"World/Maps/a/a_32_32.adt", std::move(files.root.bytes)}}));
  MapRef map = wow::make_map(wow::Continent(wow::MapFiles::named("a", data).value()));
  Report report;
  const FieldRef first_chunks = field_by_point([](DVec2) { return 0.6; }, {Extent::around({4, 124}, 6)});
  const std::array<Edit, 4> edits{
      {{Layer::height, constant_field(3.0), first_chunks},
       {Layer::surface, constant_field(SurfaceMix(interned({SurfaceClass::snow}))), first_chunks},
       {Layer::liquid, constant_field(LiquidFill::of(LiquidKind::water, 4)), first_chunks},
       {Layer::tint, constant_field(Tint(9)), first_chunks}}};
  map = map->edited(edits, report)->with_objects({.removed = {"7"}}, report);
  (void)map->reoriented(quarter_turn, report)->info(report);  // It writes the tile, and reads it again.
}

std::vector<Bytes> chunk_seeds() {
  wow::samples::FirstChunk chunk{.layers = {{}, {1, 0x300, 0}, {1, 0x100, 4}},
                                 .alpha = {0xFF, 9, 1, 3, 0x21},
                                 .shadow = Bytes(512, 1),
                                 .mclq = wow::samples::mclq_record()};
  const wow::LiquidLayers wet{{LiquidKind::water, 5}, {LiquidKind::lava, 2}};
  const wow::LiquidLayers dry;
  std::vector<const wow::LiquidLayers*> chunks(wow::chunks_per_tile, &dry);
  chunks[0] = &wet;
  wow::SectionWriter old_style, new_style;
  wow::samples::write_chunk(old_style, chunk, false);
  chunk.fine_holes = 3;
  wow::samples::write_chunk(new_style, chunk, true);
  new_style.section("MH2O", wow::write_mh2o(chunks));
  return {old_style.take(), new_style.take()};
}

void read_whole_wdl(ByteView bytes) {
  wow::Wdl wdl(Bytes(bytes.begin(), bytes.end()), "a.wdl");
  wdl.set_heights({0, 0}, wdl.heights({0, 1}).value_or(wow::HorizonHeights()));
}

std::vector<Bytes> wdl_seeds() {
  wow::Wdl wdl;
  wdl.set_heights({0, 1}, {1, 2});
  return {wdl.bytes()};
}

// The input stands for each of the tables in turn.
void use_tables(ByteView bytes) {
  const std::vector<NewMember> sound = wow::samples::liquid_tables();
  for (size_t table = 0; table < sound.size(); ++table) {
    std::vector<NewMember> members = sound;
    members[table].bytes.assign(bytes.begin(), bytes.end());
    Vfs data;
    data.mount(wow::samples::archive_of(members));
    Report report;
    (void)wow::read_liquid_types(data, report);
    (void)wow::LiquidLights(data, "a", report).at(LiquidKind::water, {0, 0});
    (void)wow::names_of_maps(data);
  }
}

std::vector<Bytes> table_seeds() {
  std::vector<Bytes> seeds;
  for (NewMember& table : wow::samples::liquid_tables()) seeds.push_back(std::move(table.bytes));
  return seeds;
}

// The input stands for both tables that a patch adds to; the one that it fits is used.
void add_rows(ByteView bytes) {
  const Bytes table(bytes.begin(), bytes.end());
  Vfs data;
  data.mount(memory_archive("a.mpq", {{"DBFilesClient/Map.dbc", table}, {"DBFilesClient/AreaTable.dbc", table}}));
  Report report;
  (void)wow::register_map("Isle", true, data, report);
  (void)wow::names_of_areas(data);
}

std::vector<Bytes> row_seeds() {
  return {wow::samples::table("Map", 66, {{{0, 5}, {1, 1}}}, "Isle").bytes,
          wow::samples::table("AreaTable", 36, {{{0, 5}, {11, 1}}}, "Vale").bytes};
}

// The input is the root file, or else its companion, beside a sound one.
Target model_target(std::string name, wow::Shape (*read)(const File&, const wow::Companions&), bool is_root,
                    const Bytes& other, std::vector<Bytes> seeds) {
  const auto run = [=](ByteView bytes) {
    const File input{Bytes(bytes.begin(), bytes.end()), "input"};
    const File sound{other, "sound"};
    const wow::Shape shape = read(is_root ? input : sound, [&](const std::string&) { return is_root ? sound : input; });
    Report report;
    static wow::Materials materials = [&] {
      Vfs data;
      data.mount(memory_archive("a.mpq", {{"World/Maps/a/a.wdt", wow::write_wdt({})}}));
      return wow::Materials(wow::MapFiles::named("a", data).value(), report);
    }();
    (void)wow::build_prop("a", shape, materials, report);
  };
  return {std::move(name), run, [seeds = std::move(seeds)] { return seeds; }};
}

const Registration m2_target(model_target("m2", wow::read_m2, true, wow::samples::skin_file(),
                                          {wow::samples::m2_file(256), wow::samples::m2_file(264)}));
const Registration skin_target(model_target("m2_skin", wow::read_m2, false, wow::samples::m2_file(264),
                                            {wow::samples::skin_file()}));
const Registration wmo_target(model_target("wmo", wow::read_wmo, true, wow::samples::wmo_group(),
                                           {wow::samples::wmo_root()}));
const Registration wmo_group_target(model_target("wmo_group", wow::read_wmo, false, wow::samples::wmo_root(),
                                                 {wow::samples::wmo_group()}));
const Registration dbc_rows_target({"dbc_rows", add_rows, row_seeds});
const Registration dbc_target({"dbc", use_tables, table_seeds});
const Registration mcnk_target({"mcnk", [](ByteView bytes) { use_tile(tile_around(bytes)); }, chunk_seeds});
const Registration adt_target({"adt", [](ByteView bytes) { use_tile({{Bytes(bytes.begin(), bytes.end()), "a.adt"}}); },
                               [] {
                                 const wow::TileFiles files =
                                     wow::samples::tile_files({.mclq = wow::samples::mclq_record()});
                                 return std::vector<Bytes>{files.root.bytes, wow::write_adt(wow::read_adt(files), {})};
                               }});
const Registration wdt_target({"wdt", [](ByteView bytes) { (void)wow::read_wdt(bytes, "a.wdt"); },
                               [] { return std::vector<Bytes>{wow::write_wdt({4, {{1, 2}}})}; }});
const Registration wmo_box_target({"wmo_box", [](ByteView bytes) { (void)wow::read_building_box(bytes, "a.wmo"); },
                                   [] {
                                     wow::SectionWriter out;
                                     out.section("MOHD", Bytes(64));
                                     return std::vector<Bytes>{out.take()};
                                   }});
const Registration wdl_target({"wdl", read_whole_wdl, wdl_seeds});

}  // namespace
}  // namespace orogen::fuzz
