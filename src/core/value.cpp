#include "orogen/value.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"

namespace orogen {
namespace {

template <class T>
const T& held_or_empty(const Value::Data& data) {
  static const T empty{};
  const T* held = std::get_if<T>(&data);
  return held != nullptr ? *held : empty;
}

template <class T>
T& container_in(Value::Data& data, std::string_view kind) {
  if (std::holds_alternative<std::monostate>(data)) data = T();
  if (!std::holds_alternative<T>(data)) fail(ErrorCode::bad_argument, "the value is not {}", kind);
  return std::get<T>(data);
}

const Value null_value;

bool is_container(const Value& value) { return !value.items().empty() || !value.members().empty(); }

std::string inline_text(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value.data())) return printable(*text);
  if (const auto* number = std::get_if<double>(&value.data())) return fmt::format("{}", *number);
  if (value.is_null()) return "none";
  if (value.items().empty()) return value.to_json();
  std::string line;
  for (const Value& item : value.items()) line += (line.empty() ? "" : ", ") + inline_text(item);
  return line;
}

bool fits_one_line(const Value& value) {
  if (!value.members().empty() || std::ranges::any_of(value.items(), is_container)) return false;
  return value.items().empty() || inline_text(value).size() <= 100;
}

void append_lines(const Value& value, size_t indent, std::string& text) {
  for (const auto& [key, member] : value.members()) {
    const bool short_enough = fits_one_line(member);
    text += fmt::format("{:{}}{}:{}\n", "", indent, printable(key), short_enough ? " " + inline_text(member) : "");
    if (!short_enough) append_lines(member, indent + 2, text);
  }
  for (const Value& item : value.items()) {
    const size_t start = text.size();
    if (fits_one_line(item)) {
      text += fmt::format("{:{}}{}\n", "", indent + 2, inline_text(item));
    } else {
      append_lines(item, indent + 2, text);
    }
    text[start + indent] = '-';
  }
}

}  // namespace

Value Value::object(std::initializer_list<std::pair<std::string, Value>> members) {
  Value result;
  result.data_ = Object(members);
  return result;
}

Value Value::array(std::initializer_list<Value> items) {
  Value result;
  result.data_ = Array(items);
  return result;
}

Value& Value::set(std::string_view key, Value value) {
  auto& members = container_in<Object>(data_, "an object");
  const auto found = std::ranges::find(members, key, &Object::value_type::first);
  if (found == members.end()) {
    members.emplace_back(key, std::move(value));
  } else {
    found->second = std::move(value);
  }
  return *this;
}

Value& Value::push(Value value) {
  container_in<Array>(data_, "an array").push_back(std::move(value));
  return *this;
}

const Value& Value::operator[](std::string_view key) const {
  const auto found = std::ranges::find(members(), key, &Object::value_type::first);
  return found == members().end() ? null_value : found->second;
}

const Value& Value::operator[](size_t index) const { return index < items().size() ? items()[index] : null_value; }

bool Value::boolean() const { return held_or_empty<bool>(data_); }
int64_t Value::integer() const { return held_or_empty<int64_t>(data_); }

double Value::number() const {
  if (const auto* integer = std::get_if<int64_t>(&data_)) return static_cast<double>(*integer);
  return held_or_empty<double>(data_);
}

const std::string& Value::text() const { return held_or_empty<std::string>(data_); }
const Value::Array& Value::items() const { return held_or_empty<Array>(data_); }
const Value::Object& Value::members() const { return held_or_empty<Object>(data_); }
bool Value::operator==(const Value& other) const { return data_ == other.data_; }

std::string Value::to_text() const {
  if (!is_container(*this)) return inline_text(*this) + "\n";
  std::string text;
  append_lines(*this, 0, text);
  return text;
}

}  // namespace orogen
