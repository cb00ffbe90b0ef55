// Makes a function of Python from one of C++, or from a method.
#pragma once

#include "arguments.h"

namespace orogen::python {

template <class... T>
struct Parameters {};

template <class Result, class... T>
Parameters<std::remove_cvref_t<T>...> parameters_of(Result (*)(T...));
template <class Result, class Self, class... T>
Parameters<Self, std::remove_cvref_t<T>...> parameters_of(Result (Self::*)(T...) const);

// The arguments' names, for messages.
template <auto Function>
inline std::vector<std::string_view> parameter_names;

template <auto Function, class... T>
Object invoke(std::span<PyObject* const> given, Parameters<T...>) {
  // A Report is the call's own, and comes last.
  constexpr size_t wanted = (size_t{0} + ... + (std::same_as<T, Report> ? 0 : 1));
  if (given.size() != wanted) throw WrongType(fmt::format("{} arguments are needed, not {}", wanted, given.size()));
  Call call;
  size_t index = 0;
  [[maybe_unused]] const auto next = [&] {
    const size_t place = index++;
    return place < wanted ? Argument{given[place], parameter_names<Function>.at(place), call}
                          : Argument{Py_None, "", call};
  };
  std::tuple<decltype(take<T>(next()))...> arguments{take<T>(next())...};

  using Result = decltype(std::apply(Function, std::move(arguments)));
  if constexpr (std::is_void_v<Result>) {
    call.run([&] { std::apply(Function, std::move(arguments)); });
    return Object::none();
  } else {
    std::optional<Result> result;
    call.run([&] { result.emplace(std::apply(Function, std::move(arguments))); });
    return to_python(std::move(*result));
  }
}

using FastFunction = PyObject* (*)(PyObject* module, PyObject* const* arguments, Py_ssize_t count);

inline PyMethodDef row_of(const char* name, FastFunction function) {
  return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function)), METH_FASTCALL, nullptr};
}

// It runs without the GIL.
template <auto Function>
PyMethodDef bound(const char* name, std::initializer_list<std::string_view> parameters = {}) {
  parameter_names<Function> = parameters;
  return row_of(name, [](PyObject*, PyObject* const* arguments, Py_ssize_t count) {
    try {
      return invoke<Function>({arguments, static_cast<size_t>(count)}, decltype(parameters_of(Function))()).release();
    } catch (const PythonError&) {
      return raise_in_python();
    } catch (const std::exception&) {
      return raise_in_python();
    }
  });
}

// The module's functions, which orogen/_native.pyi declares.
std::vector<PyMethodDef> world_functions();
std::vector<PyMethodDef> history_functions();
std::vector<PyMethodDef> formula_functions();
std::vector<PyMethodDef> data_functions();

}  // namespace orogen::python
