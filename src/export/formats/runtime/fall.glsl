// How far a quad lies from its piece, away from the light, in pixels.
float jigsaw_fall(float role) {
    return min(cell_size.x, cell_size.y) * (role == 1.0 ? 0.035 : role == 2.0 ? 0.13 : 0.0);
}
