#include "games/wc3/verbs.h"

#include "edit/verb.h"
#include "games/wc3/edit/retile.h"
#include "games/wc3/map.h"

namespace orogen::wc3 {
namespace {

const Version& version_for(const StepCall& call) {
  const Version* version = version_of(*call.map);
  if (version == nullptr) fail(ErrorCode::unsupported, "only a map of Warcraft III can take this step");
  return *version;
}

MapRef change_tileset(StepCall& call) {
  const Word& word = *call.argument(0);
  const Tileset* tileset = nullptr;
  try {
    tileset = &tileset_named(word.text);
  } catch (const Error& error) {
    call.fail_at(word, "{}", error.what());
  }
  return make_map(retiled_version(version_for(call), *tileset, call.report));
}

}  // namespace

std::span<const Verb> own_verbs() {
  static const std::array<Verb, 1> verbs{{
      {.name = "tileset",
       .arguments = "LETTER",
       .help = "Swaps tiles, cliffs and trees for their nearest kin in another tileset",
       .run = change_tileset,
       .game = "wc3"},
  }};
  return verbs;
}

}  // namespace orogen::wc3
