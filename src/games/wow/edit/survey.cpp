#include "games/wow/edit/survey.h"

#include "core/parallel.h"
#include "games/wow/edit/edition.h"

namespace orogen::wow {
namespace {

void note_objects(const Tile& tile, TileId id, Survey& survey) {
  for (uint32_t i = 0; i < tile.placements.size(); ++i) {
    const Placement& placement = tile.placements[i];
    survey.objects.push_back({placement.identity(), placement.stored, id, i});
    Survey::Model& model = survey.models[placement.model];
    if (model.uses++ == 0) model.example = placement;
    model.least_scale = std::min(model.least_scale, placement.size());
    model.most_scale = std::max(model.most_scale, placement.size());
  }
}

void number_objects(Survey& survey) {
  std::vector<Survey::Entry>& objects = survey.objects;
  std::ranges::stable_sort(objects, {}, &Survey::Entry::identity);
  const auto copies = std::ranges::unique(objects, {}, &Survey::Entry::identity);
  objects.erase(copies.begin(), copies.end());
  std::ranges::sort(objects, {},
                    [](const Survey::Entry& entry) { return std::tuple(entry.unique_id(), entry.tile, entry.index); });
  for (uint32_t i = 0; i < objects.size(); ++i) {
    if (i > 0 && objects[i - 1].unique_id() == objects[i].unique_id()) objects[i].repeat = objects[i - 1].repeat + 1;
    survey.by_origin[tile_at(to_cells(world_of_stored(objects[i].stored)))].push_back(i);
  }
}

}  // namespace

void TextureCensus::add(std::span<const GroundTexture> textures) {
  for (const GroundTexture& texture : textures) {
    const auto [entry, is_new] = textures_.try_emplace(texture.path, texture);
    if (is_new) continue;
    if (entry->second.uses == 0) entry->second.ground_effect = texture.ground_effect;
    entry->second.uses += texture.uses;
  }
}

std::vector<GroundTexture> TextureCensus::ranked() const {
  std::vector<GroundTexture> all;
  for (const auto& [path, texture] : textures_) {
    if (!path.text().empty()) all.push_back(texture);
  }
  std::ranges::stable_sort(all, std::greater(), &GroundTexture::uses);
  return all;
}

std::string Survey::Entry::id() const {
  return repeat == 0 ? std::to_string(unique_id()) : fmt::format("{}.{}", unique_id(), repeat);
}

std::span<const Survey::Entry> Survey::numbered(uint32_t unique_id) const {
  return std::ranges::equal_range(objects, unique_id, {}, &Entry::unique_id);
}

Survey survey_of(const Edition& edition) {
  constexpr size_t batch_size = 8;  // Tiles are read together, but noted in order.
  Survey survey;
  TextureCensus census;
  for (std::span<const TileId> rest = edition.files().tiles(); !rest.empty();) {
    std::vector<TileRef> batch(std::min(batch_size, rest.size()));
    parallel_for(batch.size(), [&](size_t i) { batch[i] = edition.tile(rest[i], Detail::inventory); });
    for (size_t i = 0; i < batch.size(); ++i) {
      if (!batch[i]) continue;
      note_objects(*batch[i], rest[i], survey);
      census.add(batch[i]->textures);
    }
    rest = rest.subspan(batch.size());
  }
  number_objects(survey);
  survey.textures = census.ranked();
  return survey;
}

}  // namespace orogen::wow
