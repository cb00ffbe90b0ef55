#include "games/mb/check.h"

#include <map>

#include "games/mb/codes.h"
#include "kit/findings.h"

namespace orogen::mb {
namespace {

// Faces with one kind of fault.
struct Culprits {
  size_t count = 0;
  size_t first = 0;

  void add(size_t face) { first = count++ == 0 ? face : first; }
};

void check_spelling(const MapText& source, const std::string& file, std::vector<Finding>& findings) {
  if (source.encoding != TextEncoding::plain) {
    findings.push_back({Severity::error, "unreadable_text",
                        source.encoding == TextEncoding::utf8_with_mark
                            ? "the game cannot read past the byte order mark"
                            : "the game cannot read UTF-16",
                        "Save the file as plain ANSI text.", file + ":1"});
  }
  if (source.unusual_numbers > 0) {
    findings.push_back({Severity::error, "unreadable_number",
                        fmt::format("{} numbers have an exponent or a decimal comma, which the game cannot read",
                                    source.unusual_numbers),
                        "Convert the map to a new map.txt, which writes every number as 0.000000.",
                        fmt::format("{}:{}", file, source.first_unusual_line)});
  }
}

void check_settlements(const Ground& ground, std::span<const Party> parties, std::vector<Finding>& findings) {
  const std::vector<int> regions =
      connected_groups(ground.triangles(), [](int32_t code) { return !blocks_parties(code); });
  std::map<int, int> population;
  for (const Party& party : parties) {
    const std::optional<GroundHit> hit = party.is_settlement() ? ground.at(party.position) : std::nullopt;
    if (hit && regions[hit->triangle] >= 0) ++population[regions[hit->triangle]];
  }
  const auto mainland = std::ranges::max_element(population, {}, [](const auto& region) { return region.second; });
  for (const Party& party : parties) {
    if (!party.is_settlement()) continue;
    const std::optional<GroundHit> hit = ground.at(party.position);
    const auto add = [&](const char* code, std::string_view fault, const char* fix) {
      findings.push_back({Severity::warning, code, fmt::format("{} ({}) {}", party.name, party.id, fault), fix,
                          fmt::format("parties.txt:{}", party.line),
                          Point{party.position.x, party.position.y, hit ? hit->height : 0}});
    };
    if (!hit) {
      add("settlement_off_map", "lies outside the mesh", "Move it in module_parties.py, or extend the mesh.");
    } else if (blocks_parties(hit->code)) {
      add("settlement_blocked", fmt::format("stands on {}, which parties cannot enter", code_name(hit->code)),
          "Move it in module_parties.py, or give its faces a passable code.");
    } else if (regions[hit->triangle] != mainland->first) {
      add("settlement_cut_off",
          fmt::format("has no way over land to the {} settlements of the mainland", mainland->second),
          "Open a pass or paint a bridge, unless ships are meant to go there.");
    }
  }
}

}  // namespace

std::vector<Finding> check_file(const WorldMesh& mesh, const MapText* source, const std::string& file) {
  std::vector<Finding> findings;
  if (source != nullptr) check_spelling(*source, file, findings);
  Culprits clockwise, degenerate, large;
  std::map<int32_t, Culprits> by_code;
  for (size_t i = 0; i < mesh.faces.size(); ++i) {
    const DVec3 area = mesh.area_vector(mesh.corners_of(mesh.faces[i]));
    constexpr double nothing = 5e-13;  // Half of the least area that six decimals can express.
    if (area.z < -nothing) clockwise.add(i);
    if (glm::dot(area, area) < nothing * nothing) degenerate.add(i);
    if (mesh.faces[i].count > 3) large.add(i);
    if (!is_known(mesh.faces[i].code)) by_code[mesh.faces[i].code].add(i);
  }
  const auto add = [&](const Culprits& faces, const char* code, std::string_view fault, const char* fix) {
    if (faces.count == 0) return;
    findings.push_back({Severity::warning, code,
                        fmt::format("{} of the faces {}; the first is number {}", faces.count, fault, faces.first), fix,
                        file, point_of(mesh.middle(mesh.corners_of(mesh.faces[faces.first])))});
  };
  add(clockwise, "clockwise_face", "run clockwise", "Untangle or flip them in a mesh editor.");
  add(degenerate, "degenerate_face", "have no area", "Merge their vertices in a mesh editor.");
  add(large, "polygon_face", "have more than 3 corners, which no map of the game has",
      "Convert the map to a new map.txt, which cuts them into triangles.");
  for (const auto& [code, faces] : by_code) {
    add(faces, "unknown_code", fmt::format("have the unknown terrain code {}", code),
        "Paint them with a code that the game knows.");
  }
  return first_of_each_code(std::move(findings), 32);
}

std::vector<Finding> check_play(const Ground& ground, const Module& module, const std::string& file) {
  std::vector<Finding> findings;
  const auto [low, high] = ground.bounds();
  const Area area = module.play_area.value_or(stock_play_area);
  if (low[0] > area.x0 || low[1] > area.y0 || high[0] < area.x1 || high[1] < area.y1) {
    findings.push_back(
        {module.play_area ? Severity::warning : Severity::note, "small_mesh",
         fmt::format("the mesh reaches from {:g},{:g} to {:g},{:g}, but the {}play area from {:g},{:g} to {:g},{:g}",
                     low[0], low[1], high[0], high[1], module.play_area ? "" : "stock ", area.x0, area.y0, area.x1,
                     area.y1),
         "Extend the mesh, or narrow map_min_x and its kin.", "module.ini"});
  }
  if (low[2] == high[2]) {
    findings.push_back({Severity::warning, "flat_map",
                        "every vertex has the same height, and parties have been seen to get stuck on such a map",
                        "Add a few bumps, with the step: height \"z + 0.1*noise(x/9.0, y/9.0)\".", file});
  }
  if (!module.damage.empty())
    findings.push_back({Severity::warning, "bad_parties", module.damage, "Build the module again.", "parties.txt"});
  check_settlements(ground, module.parties, findings);
  return findings;
}

}  // namespace orogen::mb
