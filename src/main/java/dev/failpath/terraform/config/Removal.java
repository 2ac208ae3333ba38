package dev.failpath.terraform.config;

/** What a {@code removed} block does. */
public enum Removal {
    NONE,
    DESTROYS,
    /** The object is destroyed, but Terraform skips the provisioners of a {@code removed} block in a child module. */
    DESTROYS_WITHOUT_CLEANUP,
    FORGETS;

    public static Removal of(Resource resource, Engine engine, boolean inChildModule) {
        if (!resource.isRemoved()) {
            return NONE;
        }
        if (Lifecycle.of(resource.body()).forgets(engine)) {
            return FORGETS;
        }
        return destroying(engine, inChildModule);
    }

    /** What a {@code removed} block does when its object is destroyed. */
    public static Removal destroying(Engine engine, boolean inChildModule) {
        return inChildModule && engine == Engine.TERRAFORM ? DESTROYS_WITHOUT_CLEANUP : DESTROYS;
    }
}
