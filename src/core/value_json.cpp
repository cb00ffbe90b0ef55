// Value to and from JSON text.
#include <nlohmann/json.hpp>

#include "core/fail.h"
#include "orogen/value.h"

namespace orogen {
namespace {

using Json = nlohmann::ordered_json;
constexpr int max_json_depth = 64;

struct JsonOf {
  Json operator()(std::monostate /*null*/) const { return nullptr; }
  Json operator()(const Value::Array& items) const {
    Json json = Json::array();
    for (const Value& item : items) json.push_back(std::visit(*this, item.data()));
    return json;
  }
  Json operator()(const Value::Object& members) const {
    Json json = Json::object();
    for (const auto& [key, member] : members) json[key] = std::visit(*this, member.data());
    return json;
  }
  Json operator()(const auto& scalar) const { return scalar; }
};

Value value_of(const Json& json, std::string_view source, int depth) {
  if (depth > max_json_depth) fail(ErrorCode::bad_file, "{}: nested more than {} deep", source, max_json_depth);
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer()) return json.get<int64_t>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_null()) return {};
  Value result = json.is_array() ? Value::array() : Value::object();
  for (const auto& entry : json.items()) {
    Value child = value_of(entry.value(), source, depth + 1);
    json.is_array() ? result.push(std::move(child)) : result.set(entry.key(), std::move(child));
  }
  return result;
}

// Blanks the comma that is left when someone deletes a list's last item. Every other character keeps its place.
std::string without_trailing_commas(std::string_view text) {
  std::string json(text);
  constexpr size_t none = std::string::npos;
  size_t comma = none;
  for (size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (const bool block = text.substr(i, 2) == "/*"; block || text.substr(i, 2) == "//") {
      const size_t end = block ? text.find("*/", i + 2) : text.find_first_of("\r\n", i);
      if (end == none) break;
      i = end + (block ? 1 : 0);
    } else if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
      if (comma != none && (c == ']' || c == '}')) json[comma] = ' ';
      comma = c == ',' ? i : none;
      if (c != '"') continue;
      for (++i; i < json.size() && json[i] != '"'; ++i) i += json[i] == '\\' ? 1 : 0;
    }
  }
  return json;
}

}  // namespace

std::string Value::to_json(bool indented) const {
  return std::visit(JsonOf(), data_).dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace);
}

Value Value::from_json(std::string_view json, std::string_view source) {
  try {
    return value_of(Json::parse(without_trailing_commas(json), nullptr, true, true), source, 0);
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    fail(ErrorCode::bad_file, "{}: {}", source, reason.substr(reason.find(']') + 2));
  }
}

}  // namespace orogen
