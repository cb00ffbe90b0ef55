#include "games/wc3/edit/script_update.h"

#include "core/text.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/script_calls.h"
#include "games/wc3/edit/script_writer.h"

namespace orogen::wc3 {
namespace {

constexpr double written_precision = 0.11;  // World units: the editor writes one decimal.

bool is_followed_call(std::string_view name) {
  constexpr std::array<std::string_view, 10> others{
      "Rect",       "SetCameraBounds", "CameraSetupSetField", "RegisterStackedSound", "InitBlizzard",
      "SetPlayers", "SetTeams",        "SetDayNightModels",   "SetAmbientDaySound",   "SetAmbientNightSound"};
  return find_placing_call(name) != nullptr || std::ranges::count(others, name) > 0;
}

std::optional<DVec2> literal_point(const ScriptCall& call, size_t x) {
  if (x + 1 >= call.arguments.size()) return std::nullopt;
  const std::optional<double> east = literal_number(call.arguments[x]);
  const std::optional<double> north = literal_number(call.arguments[x + 1]);
  return east && north ? std::optional(DVec2(*east, *north)) : std::nullopt;
}

// What a line is made of, as far as removing a unit needs to know.
struct Statement {
  Statement(std::string_view line, Language language)
      : outline(line, language, [](std::string_view name) {
          const PlacingCall* placing = find_placing_call(name);
          return placing != nullptr && placing->makes != PlacingCall::Makes::nothing;
        }) {
    const std::vector<std::string_view>& words = outline.tokens;
    const size_t first = !words.empty() && words[0] == "set" ? 1 : 0;
    if (words.size() > first + 1 && words[first + 1] == "=") assigned = words[first];
  }

  [[nodiscard]] bool has(std::string_view word) const { return std::ranges::count(outline.tokens, word) > 0; }
  // It opens, closes and declares nothing, so the script is whole without it.
  [[nodiscard]] bool is_plain() const {
    constexpr std::array<std::string_view, 9> words{"if", "else",  "end",    "endif", "endfunction",
                                                    "do", "local", "return", "loop"};
    const auto count = [&](std::string_view word) { return std::ranges::count(outline.tokens, word); };
    return std::ranges::none_of(words, [&](std::string_view word) { return has(word); }) && count("(") == count(")") &&
           count("=") <= 1 && !outline.tokens.empty() && outline.tokens[0] != "function";
  }

  ScriptOutline outline;
  std::string_view assigned;
};

class ScriptUpdate {
 public:
  ScriptUpdate(std::string_view name, const Follower& follower, const Contents& now, Report& report)
      : name_(name),
        text_(as_text(follower.file->bytes)),
        then_(*follower.true_of),
        now_(now),
        motion_(follower.motion),
        report_(report),
        language_(language_of(name)),
        outline_(text_, language_, is_followed_call),
        edits_(text_),
        writer_(language_, text_.find("\r\n") != std::string_view::npos ? "\r\n" : "\n") {}

  std::string run(std::span<const Fate> fates) {
    for (const ScriptCall& call : outline_.calls) {
      if (is_generated_function(call.caller)) follow_generated(call);
    }
    // An optimiser renames the editor's functions, but a call that makes this very unit here is still the editor's.
    for (const ScriptCall& call : outline_.calls) {
      const PlacingCall* placing = find_placing_call(call.name);
      if (placing != nullptr && !is_generated_function(call.caller)) follow_object(call, *placing);
    }
    size_t unfound = 0;
    for (const auto& [was, unit] : fates) {
      const bool was_unit = was && was->kind == ObjectKind::unit;
      if (was_unit && !found_.contains(was->id)) {
        ++unfound;
      } else if (unit && unit->kind == ObjectKind::unit && !made_.contains(unit->id)) {
        add_unit(*unit, "");
      }
    }
    if (unfound > 0) {
      warn(report_, "script_not_updated",
           "{} has no line that creates {} of the changed units, so the game will not show those changes", name_,
           unfound);
    }
    write_added_units();
    write_added_players();
    if (has_moved_places_) {
      warn(report_, "hand_written_coordinates",
           "what the World Editor generated in {} was updated, but coordinates in triggers and hand-written code stay "
           "as they are",
           name_);
    }
    return edits_.applied();
  }

 private:
  // One that already says so keeps its spelling.
  void set_number(std::string_view argument, double value, int decimals = 1) {
    const std::optional<double> old = literal_number(argument);
    if (!old || !(std::abs(*old - value) * std::pow(10, decimals) > 0.51)) return;
    edits_.replace(argument, script_number(value, decimals));
    has_moved_places_ = true;
  }

  void set_point(const ScriptCall& call, size_t x, DVec2 point) {
    set_number(call.arguments[x], point.x);
    set_number(call.arguments[x + 1], point.y);
  }

  void set_facing(const ScriptCall& call, int index, const std::function<double(double)>& turned, int decimals = 3) {
    if (index < 0 || index >= std::ssize(call.arguments)) return;
    const std::optional<double> old = literal_number(call.arguments[index]);
    if (!old || std::abs(std::remainder(turned(*old) - *old, 360)) < 0.001) return;
    set_number(call.arguments[index], turned(*old), decimals);
  }

  void follow_generated(const ScriptCall& call) {
    const auto turned = [&](double yaw) { return motion_.yaw(yaw); };
    const std::vector<std::string_view>& arguments = call.arguments;
    if (const PlacingCall* placing = find_placing_call(call.name)) {
      const std::optional<DVec2> point = literal_point(call, placing->x);
      if (!point || follow_object(call, *placing)) return;
      const bool is_start = call.name == "DefineStartLocation";
      set_point(call, placing->x, is_start ? start_for(arguments[0], *point) : motion_(*point));
      set_facing(call, placing->facing, turned);
    } else if (call.name == "Rect") {
      follow_rectangle(call);
    } else if (call.name == "SetCameraBounds") {
      follow_camera_bounds(call);
    } else if (call.name == "CameraSetupSetField") {
      if (arguments.size() == 4 && arguments[1] == "CAMERA_FIELD_ROTATION") set_facing(call, 2, turned, 1);
    } else if (call.name == "RegisterStackedSound") {
      const std::optional<DVec2> size = literal_point(call, 2);
      if (size) set_point(call, 2, glm::abs(motion_.direction(*size)));
    } else {
      follow_tileset(call);
    }
  }

  [[nodiscard]] DVec2 start_for(std::string_view number, DVec2 written) const {
    const size_t index = floor_within(literal_number(number).value_or(-1), -1, 1000);
    if (!now_.info || !then_.info || index >= std::min(now_.info->players.size(), then_.info->players.size())) {
      return motion_(written);
    }
    const DVec2 start = now_.info->players[index].start;
    const bool is_carried = glm::distance(start, motion_(DVec2(then_.info->players[index].start))) < written_precision;
    return is_carried ? motion_(written) : start;
  }

  void follow_rectangle(const ScriptCall& call) {
    const std::optional<DVec2> one = literal_point(call, 0);
    const std::optional<DVec2> other = literal_point(call, 2);
    if (!one || !other || motion_ == Motion()) return;
    const Extent area = motion_(Extent{glm::min(*one, *other), glm::max(*one, *other)});
    set_point(call, 0, area.low);
    set_point(call, 2, area.high);
  }

  // Four points. The editor writes each number as the edge of the playable area, with the camera's margin after it.
  void follow_camera_bounds(const ScriptCall& call) {
    if (call.arguments.size() != 8) return;
    const bool has_margins = call.arguments[0].find("GetCameraMargin") != std::string_view::npos;
    ScriptCall edges;
    for (const std::string_view argument : call.arguments) {
      const std::string_view before = argument.substr(0, argument.find("GetCameraMargin"));
      edges.arguments.push_back(has_margins ? trim(before.substr(0, before.find_last_of("+-"))) : argument);
    }
    const std::optional<DVec2> low = literal_point(edges, 0);
    const std::optional<DVec2> high = literal_point(edges, 2);
    if (!low || !high) return;
    const DVec2 inset = has_margins ? Vec2(0) : camera_inset;
    Extent playable = motion_(Extent{*low - inset, *high + inset});
    const bool has_new_bounds = now_.info && then_.info && now_.info->camera_bounds != then_.info->camera_bounds;
    if (has_new_bounds)
      playable = {now_.info->camera_bounds[0] - camera_inset, now_.info->camera_bounds[1] + camera_inset};
    if (!has_new_bounds && motion_ == Motion()) return;
    const Extent bounds{playable.low + inset, playable.high - inset};
    set_point(edges, 0, bounds.low);
    set_point(edges, 2, bounds.high);
    set_point(edges, 4, {bounds.low.x, bounds.high.y});
    set_point(edges, 6, {bounds.high.x, bounds.low.y});
  }

  // The light and the sounds, unless the map chose others than its tileset's.
  void follow_tileset(const ScriptCall& call) {
    const Tileset& was = then_.ground.tileset();
    const Tileset& now = now_.ground.tileset();
    const bool is_light = call.name == "SetDayNightModels";
    if (&was == &now || !(is_light || call.name.starts_with("SetAmbient"))) return;
    const std::string old_word = is_light ? "DNC" + was.lighting : '"' + was.ambience;
    const std::string new_word = is_light ? "DNC" + now.lighting : '"' + now.ambience;
    for (size_t at = call.text.find(old_word); at != std::string_view::npos; at = call.text.find(old_word, at + 1)) {
      edits_.replace(call.text.substr(at, old_word.size()), new_word);
    }
  }

  // The object of then that a call creates, if no other call does.
  const Object* object_made_by(const ScriptCall& call, const PlacingCall& placing) {
    const std::optional<DVec2> point = literal_point(call, placing.x);
    if (!point || placing.makes == PlacingCall::Makes::nothing) return nullptr;
    const std::optional<std::string_view> type =
        placing.type >= 0 ? literal_id(call.arguments[placing.type]) : std::nullopt;
    const ObjectKind kind = placing.makes == PlacingCall::Makes::doodad ? ObjectKind::doodad : ObjectKind::unit;
    if (type && placing.makes == PlacingCall::Makes::item) item_types_.emplace(*type);
    for (const Object* object : then_.objects.within(Extent::around(*point, written_precision))) {
      if (object->kind == kind && type.value_or(object->name) == object->name && found_.insert(object->id).second)
        return object;
    }
    return nullptr;
  }

  // What a line of the script is to create from now on. A merge in which both sides added a unit renumbers theirs,
  // which must keep its line and the global that triggers know it by.
  [[nodiscard]] const Object* successor_of(const Object& was) const {
    const auto is_like = [&](const Object& other) { return other.name == was.name && other.traits == was.traits; };
    const Extent spot = Extent::around(motion_(was.place()), written_precision);
    const Object* same_id = now_.objects.find(was.id);
    if (same_id != nullptr && is_like(*same_id) && spot.contains(same_id->place())) return same_id;
    for (const Object* other : now_.objects.within(spot)) {
      const bool is_new = then_.objects.find(other->id) == nullptr && !made_.contains(other->id);
      if (is_new && is_like(*other) && was.kind == ObjectKind::unit) return other;
    }
    return same_id;
  }

  bool follow_object(const ScriptCall& call, const PlacingCall& placing) {
    const Object* old = object_made_by(call, placing);
    if (old == nullptr) return false;
    const Object was = shown(*old, then_.ground);
    const Object* stored = successor_of(was);
    if (stored != nullptr) made_.insert(stored->id);
    const bool is_doodad = was.kind == ObjectKind::doodad;
    if (stored == nullptr || (!is_doodad && (stored->name != was.name || stored->traits != was.traits))) {
      const std::string_view variable = remove_creation(call);
      if (stored != nullptr && stored->kind == ObjectKind::unit) {
        add_unit(*stored, variable);
      } else if (!variable.empty()) {
        warn(report_, "script_refers", "{} was removed, but triggers may still refer to it as {}", was.id, variable);
      }
      return true;
    }
    const Object object = shown(*stored, now_.ground);
    if (object.place() != was.place()) set_point(call, placing.x, object.place());
    if (object.yaw != was.yaw) set_facing(call, placing.facing, [&](double /*old*/) { return object.yaw; });
    if (is_doodad && placing.facing + 2 < std::ssize(call.arguments)) follow_doodad(call, placing, was, object);
    return true;
  }

  void follow_doodad(const ScriptCall& call, const PlacingCall& placing, const Object& was, const Object& doodad) {
    if (placing.z >= 0 && doodad.position[2] != was.position[2])
      set_number(call.arguments[placing.z], doodad.position[2]);
    if (doodad.scale != was.scale) set_number(call.arguments[placing.facing + 1], doodad.scale, 3);
    if (doodad.name == was.name) return;
    set_number(call.arguments[placing.facing + 2], record_of(doodad).placement.variation, 0);
    for (const std::string_view argument : call.arguments) {
      if (literal_id(argument) == was.name) edits_.replace(argument, writer_.id(doodad.name));
    }
  }

  // With the lines after it that set the object up. Returns the global that held it, if any.
  std::string_view remove_creation(const ScriptCall& call) {
    std::string_view line = line_holding(text_, call.text);
    const Statement creation(line, language_);
    if (!creation.is_plain() || creation.outline.calls.size() != 1) {
      edits_.replace(call.text, std::string(writer_.null()));
      return {};
    }
    const std::string_view variable = creation.assigned;
    const char* first = line.data();
    const auto after = [&](std::string_view one) { return line_holding(text_, one.substr(one.size())); };
    std::string_view trigger;
    while (!variable.empty() && line.data() + line.size() < text_.data() + text_.size()) {
      const Statement next(after(line), language_);
      if (!next.is_plain() || !next.outline.calls.empty()) break;
      if (next.has("CreateTrigger") && next.assigned.size() == 1 &&
          Statement(after(after(line)), language_).has(variable)) {
        trigger = next.assigned;
      } else if (!next.has(variable) && !(next.has("TriggerAddAction") && next.has(trigger))) {
        break;
      }
      line = after(line);
    }
    edits_.replace({first, line.data() + line.size()}, "");
    return variable.starts_with("gg_") ? variable : "";
  }

  void add_unit(const Object& unit, std::string_view variable) {
    const Placement placement = placement_of(*now_.objects.find(unit.id), now_.ground);
    added_.push_back({.placement = placement, .variable = std::string(variable)});
    const std::string table = fmt::format("ItemTable{:06}_DropItems", placement.item_table);
    if (outline_.function(table) != nullptr) added_.back().on_death = table;
    if (placement.details().waygate >= 0) {
      warn(report_, "script_not_updated", "the way gate {} leads nowhere until the World Editor saves the map",
           unit.id);
    }
  }

  [[nodiscard]] bool is_item(const std::string& type) const {
    const Slk* table = now_.ground.assets().table("Units/ItemData.slk", report_);
    return item_types_.contains(type) || is_item_by_form(type) || (table != nullptr && table->row(type));
  }

  // Before the statement that holds `part`.
  void insert_before(std::string_view part, std::string lines) {
    const std::string_view line = line_holding(text_, part);
    const bool starts_line = trim(line.substr(0, part.data() - line.data())).empty();
    edits_.replace(language_ == Language::jass || starts_line ? line.substr(0, 0) : part.substr(0, 0),
                   std::move(lines));
  }

  [[nodiscard]] const ScriptCall* last_call(std::string_view name, std::string_view caller) const {
    const auto found = std::find_if(outline_.calls.rbegin(), outline_.calls.rend(),
                                    [&](const ScriptCall& call) { return call.name == name && call.caller == caller; });
    return found == outline_.calls.rend() ? nullptr : &*found;
  }

  static std::string_view closing_word(const ScriptFunction& function) {
    return function.text.substr(function.text.rfind("end"));
  }

  void write_added_units() {
    if (added_.empty()) return;
    const ScriptFunction* main = outline_.function("main");
    if (main == nullptr) {
      warn(report_, "script_not_updated", "{} has no function main, so the game will not create {} new units", name_,
           added_.size());
      return;
    }
    std::string function(added_units_function);
    for (int number = 2; outline_.function(function) != nullptr; ++number)
      function = fmt::format("{}{}", added_units_function, number);
    for (NewUnit& unit : added_) unit.is_item = is_item(unit.placement.id);
    write_unit_function(writer_, function, added_, now_.most_players());
    writer_.line("");
    insert_before(main->text, writer_.take());
    writer_.call("{}()", function);
    const ScriptCall* next = last_call("InitBlizzard", "main");
    insert_before(next != nullptr ? next->text : closing_word(*main), writer_.take());
  }

  void write_added_players() {
    if (!now_.info || !then_.info || now_.info->players.size() <= then_.info->players.size()) return;
    const std::vector<Player>& players = now_.info->players;
    const ScriptFunction* config = outline_.function("config");
    if (config == nullptr) {
      warn(report_, "script_not_updated", "{} has no function config, so the game will not know the new players",
           name_);
      return;
    }
    for (const std::string_view name : {"SetPlayers", "SetTeams"}) {
      const ScriptCall* call = last_call(name, "config");
      if (call != nullptr && call->arguments.size() == 1)
        edits_.replace(call->arguments[0], std::to_string(players.size()));
    }
    for (size_t i = then_.info->players.size(); i < players.size(); ++i) write_player_slot(writer_, players[i], i);
    const ScriptCall* last_start = last_call("DefineStartLocation", "config");
    insert_before(last_start != nullptr ? last_start->text : closing_word(*config), writer_.take());
  }

  std::string_view name_;
  std::string_view text_;
  const Contents& then_;
  const Contents& now_;
  Motion motion_;
  Report& report_;
  Language language_;
  ScriptOutline outline_;
  TextEdits edits_;
  ScriptWriter writer_;
  std::set<std::string> found_;  // The ids of the objects that the script creates.
  std::set<std::string> made_;   // The same among the objects of now.
  std::set<std::string, std::less<>> item_types_;
  std::vector<NewUnit> added_;
  bool has_moved_places_ = false;
};

}  // namespace

std::string followed_script(std::string_view name, const Follower& follower, const Contents& now, Report& report) {
  const std::string_view text = as_text(follower.file->bytes);
  const Contents& then = *follower.true_of;
  const std::vector<Fate> fates = fates_since(follower, now);
  const bool holds_heights = text.find("DestructableZ") != std::string_view::npos;
  const bool is_unchanged = fates.empty() && follower.motion == Motion() && then.info == now.info &&
                            &then.ground.tileset() == &now.ground.tileset() && !holds_heights;
  return is_unchanged ? std::string(text) : ScriptUpdate(name, follower, now, report).run(fates);
}

}  // namespace orogen::wc3
