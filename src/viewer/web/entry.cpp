// What web/worker.js calls. Each takes JSON and gives a `Stepped`, which lasts until the next call.
#include "viewer/web/canvas.h"
#include "viewer/web/tab.h"

namespace orogen::viewer {
namespace {

std::optional<Tab> tab;

const char* answer(const std::function<std::chrono::milliseconds()>& work) {
  static std::string json;
  Value stepped = Value::object();
  try {
    stepped.set("wait", work().count());
  } catch (const std::bad_alloc&) {
    stepped.set("failure", "There was not enough memory");
  } catch (const std::exception& error) {
    stepped.set("failure", error.what());
  }
  stepped.set("hasDrawn", std::exchange(canvas().has_drawn, false));
  stepped.set("messages", std::exchange(canvas().outbox, Value::array()));
  json = stepped.to_json();
  return json.c_str();
}

}  // namespace

extern "C" const char* orogen_start(const char* json) {
  return answer([&] {
    const Value start = Value::from_json(json, "the page");
    canvas().receive(start["size"]);
    return tab.emplace(start).step({});
  });
}

extern "C" const char* orogen_step(const char* json) {
  return answer([&] {
    const Value news = Value::from_json(json, "the page");
    canvas().seconds_behind = static_cast<float>(news["secondsBehind"].number());
    return tab->step(news["messages"].items());
  });
}

}  // namespace orogen::viewer
