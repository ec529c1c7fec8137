package dev.memwarden.app.cli.memory;

import java.util.List;

/** The commands of this area. */
public final class MemoryCommands {
    public static final List<Class<?>> ALL = List.of(
            DemoCommand.class,
            InitCommand.class,
            ListCommand.class,
            MemoryCommand.class,
            BlockCommand.class,
            BufferCommand.class,
            CheckpointCommand.class,
            EpisodeCommand.class,
            SkillCommand.class);

    private MemoryCommands() {}
}
