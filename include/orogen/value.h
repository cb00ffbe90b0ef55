// A JSON-like tree, for results whose shape depends on the game.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace orogen {

class Value {
 public:
  using Array = std::vector<Value>;
  using Object = std::vector<std::pair<std::string, Value>>;  // In the order given.
  using Data = std::variant<std::monostate, bool, int64_t, double, std::string, Array, Object>;

  Value() = default;  // Null.
  Value(bool value) : data_(value) {}
  template <std::integral T>
  Value(T value) : data_(static_cast<int64_t>(value)) {}
  Value(double value) : data_(value) {}
  Value(const char* value) : data_(std::string(value)) {}
  Value(std::string_view value) : data_(std::string(value)) {}
  Value(std::string value) : data_(std::move(value)) {}
  template <class T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}

  static Value object(std::initializer_list<std::pair<std::string, Value>> members = {});
  static Value array(std::initializer_list<Value> items = {});
  template <class Range>
  static Value array_of(const Range& items) {
    Value result = array();
    for (const auto& item : items) result.push(item);
    return result;
  }

  // Adds or replaces a member; a null value becomes an object. Throws Error(bad_argument) for any other type.
  Value& set(std::string_view key, Value value);
  // Appends an item; a null value becomes an array. Throws likewise.
  Value& push(Value value);

  // A member or an item; null when there is none.
  const Value& operator[](std::string_view key) const;
  const Value& operator[](size_t index) const;

  [[nodiscard]] bool is_null() const { return data_.index() == 0; }
  // These give false, 0, "" or nothing for a value of another type. An integer is also a number.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] int64_t integer() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] const Array& items() const;
  [[nodiscard]] const Object& members() const;
  [[nodiscard]] const Data& data() const { return data_; }

  // On one line, or indented. Numbers read back exactly; infinities and NaN become null.
  [[nodiscard]] std::string to_json(bool indented = false) const;
  // Indented `key: value` lines, safe for a terminal.
  [[nodiscard]] std::string to_text() const;
  // Throws Error(bad_file), naming `source` and the place.
  static Value from_json(std::string_view json, std::string_view source);

  bool operator==(const Value& other) const;

 private:
  Data data_;
};

}  // namespace orogen
