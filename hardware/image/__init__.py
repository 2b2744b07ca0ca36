"""`make image`: builds the SD card image and the update file. The files that go onto the image are in systemd/image/."""
