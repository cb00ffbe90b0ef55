#include "cli/command.h"
#include "platform/console.h"

int main(int count, char** words) {
  return orogen::cli::run_program(orogen::platform::program_arguments(count, words));
}
