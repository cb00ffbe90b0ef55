#include "cli/command.h"
#include "cli/pasted_flags.h"
#include "core/text.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// One word a line. The command is not run.
void read_command_line(ByteView bytes) {
  const std::vector<std::string_view> words = split(as_text(bytes), '\n');
  const cli::Invocation invocation =
      cli::parse_command_line(cli::with_plain_flags(std::vector<std::string>(words.begin(), words.end())));
  (void)invocation.arguments.shape_options();
  (void)invocation.arguments.render_options();
}

std::vector<Bytes> command_lines() {
  return {to_bytes("render\na.w3x\n-o\na.png\n--size=8x4\n--eye\n-1,2,3\n--fov\n60\n--frames\n2\n--set\nr_fog=0"),
          to_bytes("generate\n--cells\n4x4\n--seed\n-3\n--tileset\nn\n--sea-level\n-0.5\n-o\na.txt\n--\n-x"),
          to_bytes("convert\na.r16\n--input-size\n3x3\n--region\n0,0,1,1\n--obj-axes\nz-up\n-o\na.obj"),
          to_bytes("convert\u00a0a.raw\n–input-type\u00a0u8\n—cells=4×4\n–o\na.png"),
          to_bytes("archive\npack\n--help")};
}

const Registration command_line_target({"command_line", read_command_line, command_lines});

}  // namespace
}  // namespace orogen::fuzz
