// A Field from its recipe in orogen/_field.py, a tuple of its kind and its arguments. It is built anew for each call,
// so that the library never owns a function of Python's, which only Python's collector could free.
#include <cstring>

#include "arguments.h"

namespace orogen::python {
namespace {

constexpr int deepest_field = 64;  // Sums within products within sums; each takes stack.

// The call's arguments keep `function` alive. It takes two blocks, and returns the bytes of as many doubles.
Field function_field(PyObject* function, Call& call) {
  return Field::function(
      [function, &call](std::span<const double> x, std::span<const double> y, std::span<double> out) {
        if (out.empty()) return;
        call.call_back([&] {
          const Object places =
              to_python(std::tuple(Block<double>{{x.begin(), x.end()}}, Block<double>{{y.begin(), y.end()}}));
          const Object result(PyObject_CallObject(function, places.get()));
          const Argument answer{result.get(), "the result of a field's function", call};
          if (answer.bytes().size() != out.size_bytes()) answer.refuse_value("a number for each point");
          std::memcpy(out.data(), answer.bytes().data(), out.size_bytes());
        });
      });
}

// By halves, so that a sum of a thousand brushes is ten deep.
Field folded(std::span<const Field> terms, bool is_sum) {
  if (terms.size() == 1) return terms[0];
  const Field first = folded(terms.first(terms.size() / 2), is_sum);
  const Field second = folded(terms.subspan(terms.size() / 2), is_sum);
  return is_sum ? first + second : first * second;
}

Field field_of(const Argument& recipe, int depth) {
  if (depth > deepest_field)
    throw Error(ErrorCode::limit, fmt::format("a field's sums and products may nest only {} deep", deepest_field));
  if (!PyTuple_Check(recipe.object) || PyTuple_Size(recipe.object) < 2) recipe.refuse_type("a Field");
  const auto item = [&](Py_ssize_t index, std::string_view name) {
    PyObject* const found = PyTuple_GetItem(recipe.object, index);
    if (found == nullptr) throw PythonError();
    return Argument{found, name, recipe.call};
  };
  const std::string kind = take<std::string>(item(0, "a field's kind"));
  if (kind == "constant") return take<double>(item(1, "a field"));
  if (kind == "formula") return Field::formula(take<std::string>(item(1, "text")), take<uint64_t>(item(2, "seed")));
  if (kind == "brush") {
    return Field::brush(take<std::vector<std::array<double, 2>>>(item(1, "path")), take<double>(item(2, "radius")),
                        take<std::optional<double>>(item(3, "fade")));
  }
  if (kind == "rectangle") return Field::rectangle(take<Area>(item(1, "region")), take<double>(item(2, "fade")));
  if (kind == "samples")
    return Field::samples(take<GridWindow>(item(1, "window")), take<Block<double>>(item(2, "values")).values);
  if (kind == "function") return function_field(item(1, "function").object, recipe.call);

  std::vector<Field> terms;
  for (Py_ssize_t i = 1; i < PyTuple_Size(recipe.object); ++i) terms.push_back(field_of(item(i, "a term"), depth + 1));
  return folded(terms, kind == "sum");
}

}  // namespace

Field as(const Argument& argument, To<Field>) { return field_of(argument, 0); }

}  // namespace orogen::python
