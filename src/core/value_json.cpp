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

}  // namespace

std::string Value::to_json(bool indented) const {
  return std::visit(JsonOf(), data_).dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace);
}

Value Value::from_json(std::string_view json, std::string_view source) {
  try {
    return value_of(Json::parse(json, nullptr, true, true), source, 0);
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    fail(ErrorCode::bad_file, "{}: {}", source, reason.substr(reason.find(']') + 2));
  }
}

}  // namespace orogen
