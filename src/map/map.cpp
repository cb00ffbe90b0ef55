#include "map/map.h"

#include "map/terrain_fields.h"

namespace orogen {
namespace {

[[noreturn]] void refuse(std::string_view what) { fail(ErrorCode::unsupported, "this kind of map cannot {}", what); }

}  // namespace

std::vector<LayerInfo> Map::layers() const {
  return {{Layer::height}, {Layer::surface}, {Layer::liquid}, {Layer::hole}};
}

LayerField Map::read(Layer layer, Report& report) const { return terrain_field(shared_from_this(), layer, report); }

MapRef Map::edited(std::span<const Edit> /*edits*/, Report& /*report*/) const { refuse("be edited"); }

Extents Map::changed_since(const Map& other, Report& /*report*/) const {
  return &other == this ? Extents() : Extents{Extent::everywhere()};
}

std::optional<Surface> Map::surface_named(std::string_view /*name*/, Report& /*report*/) const { return std::nullopt; }

std::vector<std::string> Map::surface_names(Report& /*report*/) const { return {}; }

std::optional<Object> Map::find_object(std::string_view id, Report& report) const {
  std::vector<Object> all = objects(report);
  const auto found = std::ranges::find(all, id, &Object::id);
  return found == all.end() ? std::nullopt : std::optional(std::move(*found));
}

MapRef Map::with_objects(const ObjectChanges& /*changes*/, Report& /*report*/) const { refuse("change its objects"); }

std::vector<ObjectType> Map::object_types(std::string_view /*name*/, Report& /*report*/) const {
  refuse("take new objects");
}

std::vector<std::string> Map::object_names(Report& /*report*/) const { return {}; }

MapRef Map::reoriented(const Orientation& /*orientation*/, Report& /*report*/) const {
  refuse("be turned or mirrored");
}

MapRef Map::resized(const Growth& /*growth*/, Report& /*report*/) const { refuse("be resized"); }

MapRef Map::merged_rest(const Map& /*base*/, const Map& /*theirs*/, std::vector<Conflict>& /*conflicts*/,
                        Report& /*report*/) const {
  refuse("be merged");
}

std::optional<LayerInfo> Map::layer_info(Layer layer) const {
  const std::vector<LayerInfo> all = layers();
  const auto found = std::ranges::find(all, layer, &LayerInfo::layer);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

}  // namespace orogen
