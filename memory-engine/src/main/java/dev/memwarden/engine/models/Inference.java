package dev.memwarden.engine.models;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A loaded ONNX graph. It holds no text, and runs on its callers' threads, any number at once. */
final class Inference {
    /** The numbers in a token's state, in every graph that {@code training} makes. */
    static final int WIDTH = 384;

    private interface Opener {
        OrtSession open(OrtEnvironment environment, OrtSession.SessionOptions options) throws OrtException, IOException;
    }

    private final String model;
    private final OrtEnvironment environment;
    private final OrtSession session;

    private Inference(String model, Opener opener) {
        this.model = model;
        try {
            environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
            environment.setTelemetry(false);
            try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
                // Callers bring one thread a core. An arena would keep its high-water mark for good.
                options.setIntraOpNumThreads(1);
                options.setInterOpNumThreads(1);
                options.setCPUArenaAllocator(false);
                options.setMemoryPatternOptimization(false);
                session = opener.open(environment, options);
            }
        } catch (OrtException | IOException e) {
            throw unavailable(model, "it is damaged, or is not an ONNX model", e);
        } catch (LinkageError e) {
            throw unavailable(model, "ONNX Runtime could not start on this computer", e);
        }
    }

    /** A graph whose weights lie beside it. */
    static Inference open(String model, Path file) {
        return new Inference(model, (environment, options) -> environment.createSession(file.toString(), options));
    }

    static Inference open(String model, InputStream in) {
        return new Inference(model, (environment, options) -> {
            // Sized beforehand: readAllBytes would need the model's size twice over in a small heap.
            byte[] bytes = new byte[in.available()];
            in.readNBytes(bytes, 0, bytes.length);
            return environment.createSession(bytes, options);
        });
    }

    static VaultException unavailable(String model, String why, @Nullable Throwable cause) {
        String message = "The model " + model + " cannot be loaded: " + why + ".";
        return new VaultException(VaultException.Reason.OFFLINE, message, cause);
    }

    OrtEnvironment environment() {
        return environment;
    }

    OrtSession session() {
        return session;
    }

    /** Runs a graph of {@code training} on one text's states, token after token. */
    float[] run(float[] states) {
        long[] shape = {1, states.length / WIDTH, WIDTH};
        try (OnnxTensor input = OnnxTensor.createTensor(environment, FloatBuffer.wrap(states), shape);
                OrtSession.Result result = session.run(Map.of("states", input))) {
            // The buffer is a copy on the heap.
            return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
        } catch (OrtException e) {
            throw new VaultException(VaultException.Reason.OFFLINE, "The model " + model + " failed.", e);
        }
    }
}
