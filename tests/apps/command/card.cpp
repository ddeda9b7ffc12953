#include "apps/command/card.h"

namespace test {

Card::Card(std::uint32_t places) : places_(places) {
    floats({-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}, 3);
    indices({0, 1, 2, 0, 2, 3});
    floats({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
    floats({0, 1, 1, 1, 1, 0, 0, 0}, 2);
    add("cameras",
        R"({"type":"orthographic","orthographic":{"xmag":2,"ymag":2,"znear":1,"zfar":20}})");
    add("nodes", concat(R"({"camera":0,"translation":[)", 2 * (places - 1), ",0,10]}"));
}

std::size_t Card::texture(const sky::Image& image, std::string_view sampler) {
    const std::string name = concat("picture ", ++pictures_, ".png");
    sky::save_png(image, folder_.path(name));
    const std::size_t source = add("images", concat(R"({"uri":")", name, "\"}"));
    return add("textures",
               concat(R"({"source":)", source, R"(,"sampler":)", add("samplers", sampler), "}"));
}

void Card::square(std::uint32_t place, const Square& square) {
    const std::size_t material = add("materials", concat(R"({"name":"")", square.material, "}"));
    object(concat(R"("indices":1,"material":)", material, R"(,"attributes":{"POSITION":0)",
                  square.attributes, "}"),
           concat(R"(,"translation":[)", static_cast<float>(4 * place) + square.x, ",", square.y,
                  ",", square.z, "]", square.node));
}

Words Card::command(const Words& more) const {
    Words words{"view", save(), "--size", concat(places_ * cell, "x", cell)};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

std::string unlit(std::string_view pbr) {
    return concat(R"(,"extensions":{"KHR_materials_unlit":{}},"pbrMetallicRoughness":{)", pbr, "}");
}

}  // namespace test
