package dev.failpath.terraform.deploy;

import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Body;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The scope in which the scripts of one module instance are evaluated. An unknown condition holds in it, so that the
 * script behind the condition can be read. It has the starting point's values, which {@link Concealment} takes out again.
 */
final class ScriptScope {
    private final ModuleInstance module;
    private final ModuleScope scope;

    /** The same scope without the starting point, whose values may all be printed. */
    private final ModuleScope fromFiles;

    private final BlockKeys keysFromFiles;

    ScriptScope(ModuleInstance module, ModuleScope scope, ModuleScope fromFiles) {
        this.module = module;
        this.scope = scope.withObjects(this::valueOf);
        this.fromFiles = fromFiles;
        this.keysFromFiles = new BlockKeys(fromFiles);
    }

    InstanceScope scopeOf(String address, String key) {
        return new InstanceScope(
                scope, module.values().keys().withSuffix(address, key).names());
    }

    InstanceScope fromFiles(String address, String key) {
        return module.stored().start().isNone() ? scopeOf(address, key) : keysFromFiles.scopeOf(address, key);
    }

    /** The value of a resource or a data source that has stored objects, and otherwise null. */
    private @Nullable Value valueOf(String address) {
        Body body = scope.module().declarations().get(address);
        if (body == null
                || AddressKind.of(address) == AddressKind.MODULE
                || module.stored().isFromRevision()
                || module.stored().keysOf(module.prefix() + address).isEmpty()
                || !(withoutStartingPoint(address) instanceof Value.Namespace plain)
                || plain.members().whole() != null) {
            return null;
        }
        if (!InstanceScope.isRepeated(body)) {
            return instance(address, "", body, plain);
        }
        return new Value.Namespace(plain.hole(), new Value.Members() {
            @Override
            public Value get(String name, Span usedAt) {
                return at(Text.of(name, usedAt), usedAt);
            }

            @Override
            public Value at(Text name, Span usedAt) {
                Value other = plain.members().at(name, usedAt);
                Optional<String> key = name.isKnown() ? module.keyNamed(address, name.chars()) : Optional.empty();
                return key.isPresent() && other instanceof Value.Namespace one
                        ? instance(address, key.get(), body, one)
                        : other;
            }
        });
    }

    private Value withoutStartingPoint(String address) {
        String[] names = address.split("\\.", -1);
        Value value = fromFiles.root(names[0]);
        for (int i = 1; i < names.length && value instanceof Value.Namespace outer; i++) {
            value = outer.members().get(names[i], keysFromFiles.placeOf(address));
        }
        return value;
    }

    private Value instance(String address, String key, Body body, Value.Namespace plain) {
        return new Value.Namespace(
                plain.hole(),
                (name, at) -> scope.memoized(address + key + "." + name, () -> {
                    Value known = ResourceAttributes.known(address, body, name, () -> scopeOf(address, key));
                    // A template is read as it is written; its stored result could not be shown.
                    if (known != null && !Resource.isProvisionerContainer(ResourceAttributes.typeOf(address))) {
                        return known;
                    }
                    Value settled = module.settled().attribute(address, key, name);
                    return Values.isKnown(settled)
                            ? settled
                            : known != null ? known : plain.members().get(name, at);
                }));
    }
}
