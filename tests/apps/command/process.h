#pragma once

#include <skyblue/image.h>

#include <string>
#include <vector>

#include "apps/model.h"
#include "base/text.h"
#include "support/gpu.h"

namespace test {

using sky::concat;
using Words = std::vector<std::string>;

struct Outcome {
    int code = 0;
    std::string output;
    std::string errors;
};

/// Runs the real `skyblue.exe` on the API under test, and waits for it.
Outcome skyblue(Words arguments);

/// Runs it with `--out`, requires success, and returns the picture.
sky::Image picture_of(Words arguments, Outcome* outcome = nullptr);

/// Checks that it ends with this code, and says `cause`.
void check_fails(const Words& arguments, int code, std::string_view cause);

/// Sets a variable for the programs that start while it lives.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    std::string name_;
};

}  // namespace test
