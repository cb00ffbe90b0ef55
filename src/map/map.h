// What a game implements. Behind a Map sit the game's own files, kept exactly as they are, and blocks of what has
// changed, which versions of the map share.
#pragma once

#include <functional>
#include <span>

#include "core/files.h"
#include "map/edit.h"
#include "map/frame.h"
#include "map/object.h"
#include "orogen/options.h"
#include "scene/scene.h"
#include "terrain/source.h"
#include "vfs/archive.h"

namespace orogen {

// A change to the ground that a Terrain is too coarse to show. In the game's own units.
struct FineChange {
  DVec3 position{0};
  double rise = 0;  // 0 for a change of surface.
};
using FineChangeSink = std::function<void(const FineChange&)>;

class Map;
using MapRef = std::shared_ptr<const Map>;

// Immutable, so that undo is keeping the older one; every method is safe on any thread. It is always owned by a MapRef.
// As a TerrainSource it gives the topmost ground on the map's own grid, with cliffs and ramps in the heights.
//
// Fields and extents are in cells from the south-west corner of this version's grid. Objects, probes and orientations
// are in the game's own axes and units. What a game cannot do throws Error(unsupported), as the defaults here do.
class Map : public TerrainSource, public std::enable_shared_from_this<Map> {
 public:
  // ---- Questions

  [[nodiscard]] virtual MapInfo info(Report& report) const = 0;
  // The files on disk that hold what is read of the map, its main one first.
  [[nodiscard]] virtual std::vector<Path> files() const = 0;
  [[nodiscard]] virtual GridFrame frame() const = 0;
  // The topmost ground, or the first below `below_z`. Quick enough to call several times a frame.
  [[nodiscard]] virtual Probe probe(DVec2 at, std::optional<double> below_z, Report& report) const = 0;
  [[nodiscard]] virtual std::vector<Finding> check(Report& report) const = 0;

  [[nodiscard]] virtual SceneRef scene(Report& report) const = 0;
  // The same, given the scene of another version of this map, earlier or later: the result shares its art, keeps its
  // default camera and its fog, and costs only what changed. Any other scene is ignored. See Scene::changed_regions.
  [[nodiscard]] virtual SceneRef scene_after(const Scene& /*older*/, Report& report) const { return scene(report); }

  // ---- Layers

  // What the game stores, with nothing twice, in the order in which a copy must be made. `height` can be read and
  // edited even where it is the sum of others, and is then not listed.
  [[nodiscard]] virtual std::vector<LayerInfo> layers() const;
  // At one of its sites a layer has exactly the stored value, and between them what the game shows. It has no value off
  // the map, by more than a rounding error. Under a hole there is still a height. The field keeps the map alive, and
  // `report` must outlive it. By default, what a Terrain holds is read from sample().
  [[nodiscard]] virtual LayerField read(Layer layer, Report& report) const;
  // The edits, one after the other. It costs the support of their weights, and nothing for the size of the map or for
  // earlier edits; no field is kept. With `height` and `relief`, the sites' own heights go along as Points::z, and what
  // stands on the ground moves with it. A value that comes out as it was is left exactly as it is stored. What the
  // format cannot hold becomes the nearest that it can, with a warning.
  [[nodiscard]] virtual MapRef edited(std::span<const Edit> edits, Report& report) const;
  // Outside these, every layer and object is as in `other`, which has the same grid. It is quick and tight for another
  // version of this map. For one that was opened apart it may take a pass over both, or say "everywhere".
  [[nodiscard]] virtual Extents changed_since(const Map& other, Report& report) const;

  // One of the game's own surfaces by its name in any case, or nothing. A class is not asked about: an edit whose
  // surface has no name, or a name of another game, gets the map's nearest surface of that class.
  [[nodiscard]] virtual std::optional<Surface> surface_named(std::string_view name, Report& report) const;
  // For suggestions and palettes, the map's own first.
  [[nodiscard]] virtual std::vector<std::string> surface_names(Report& report) const;

  // ---- Objects

  // Those whose origin lies in the extent, once each, in an order that is always the same.
  [[nodiscard]] virtual std::vector<Object> objects_in(const Extent& extent, Report& report) const = 0;
  [[nodiscard]] virtual std::optional<Object> find_object(std::string_view id, Report& report) const;
  [[nodiscard]] virtual MapRef with_objects(const ObjectChanges& changes, Report& report) const;
  // What a name stands for: several types if it has variations, or is `trees` or `rocks`, which mean the map's own
  // kind. Empty for an unknown name.
  [[nodiscard]] virtual std::vector<ObjectType> object_types(std::string_view name, Report& report) const;
  // Whether objects of that type are `trees` or `rocks` of any kind, be it the map's own or not.
  [[nodiscard]] virtual bool is_of_family(std::string_view /*type*/, std::string_view /*family*/,
                                          Report& /*report*/) const {
    return false;
  }
  // For suggestions and palettes.
  [[nodiscard]] virtual std::vector<std::string> object_names(Report& report) const;

  // ---- The whole map

  // Turned or mirrored about the middle of the grid, with all that it holds.
  [[nodiscard]] virtual MapRef reoriented(const Orientation& orientation, Report& report) const;
  // What stays keeps its coordinates, and new ground goes on from the old edge.
  [[nodiscard]] virtual MapRef resized(const Growth& growth, Report& report) const;
  // The part of a merge that is neither layer nor object, done before those: takes over what `theirs` changed in
  // `base` of members, settings and scripts. Where this map changed the same differently it stays, as a conflict.
  [[nodiscard]] virtual MapRef merged_rest(const Map& base, const Map& theirs, std::vector<Conflict>& conflicts,
                                           Report& report) const;

  // In the form that was opened, whole or not at all. What did not change keeps its bytes, and what is derived from the
  // ground follows it. `path` may be the one that it was opened from: every version stays usable after that.
  virtual void save(const Path& path, Report& report) const = 0;

  // ---- Converting and comparing

  // For a game whose maps are themselves meshes: writes the map's own vertices and faces, as OBJ or in the game's
  // format, and returns the number of triangles. Of the options, region, z_scale and obj_axes count.
  [[nodiscard]] virtual bool is_mesh() const { return false; }
  virtual size_t save_own_mesh(const Path& /*path*/, const ShapeOptions& /*options*/, Report& /*report*/) const {
    return 0;
  }
  // From another version, which is of the same game. `found` is called on one thread at a time.
  virtual void find_fine_changes(const Map& /*before*/, const FineChangeSink& /*found*/, Report& /*report*/) const {}
  // The archive or folder whose members make up the map, or null.
  [[nodiscard]] virtual ArchiveRef container() const { return nullptr; }
  // What a Terrain cannot hold of this map, a phrase each: "3596 doodads", "cliff models".
  [[nodiscard]] virtual std::vector<std::string> beyond_terrain(Report& report) const = 0;

  // ---- Shorthands

  [[nodiscard]] std::optional<LayerInfo> layer_info(Layer layer) const;
  [[nodiscard]] bool holds(Layer layer) const { return layer == Layer::height || layer_info(layer).has_value(); }
  template <class T = double>
  [[nodiscard]] FieldRefOf<T> field(Layer layer, Report& report) const {
    return std::get<FieldRefOf<T>>(read(layer, report));
  }
  [[nodiscard]] MapRef with(const Edit& edit, Report& report) const { return edited({&edit, 1}, report); }
  [[nodiscard]] std::vector<Object> objects(Report& report) const { return objects_in(Extent::everywhere(), report); }
};

}  // namespace orogen
