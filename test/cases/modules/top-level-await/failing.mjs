await Promise.reject(new Error("failed once"));
